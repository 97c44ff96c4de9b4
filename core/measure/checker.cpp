#include "core/measure/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/parallel.h"
#include "core/measure/bounds.h"

namespace hone {
namespace {

Hash boundsKey(const Launch& reference, const BoundArgument& output) {
    return hashBytes(reference.key.hex() + output.expectKey.hex());
}

/// Keeps the worse of each.
void addErrors(Measurement& measurement, const Errors& errors) {
    Errors worst = measurement.errors.value_or(errors);
    for (std::size_t at = 0; at < worst.size(); ++at)
        worst.at(at) = std::max(worst.at(at), errors.at(at));
    measurement.errors = worst;
}

/// Why agreement on these values would prove nothing, if it wouldn't.
std::optional<std::string_view> emptiness(const ArrayView& values, const std::uint8_t* written) {
    std::size_t seen = 0;
    std::optional<double> first;
    for (std::size_t index = 0; index < values.count; ++index) {
        if (written != nullptr && written[index] == 0) continue;
        ++seen;
        double value = 0;
        loadScalars(values, index, 1, &value);
        if (!std::isfinite(value)) continue;
        if (first && value != *first) return {};
        first = value;
    }

    if (!first) return "is not finite";
    return seen > 1 ? std::optional("is the same everywhere") : std::nullopt;
}

}  // namespace

Checker::Checker(Device& device, Workspace& workspace)
    : m_workspace(workspace), m_scanner(device) {}

void Checker::prepare(const Trial& trial, const RunReference& run,
                      std::vector<std::string>& notes) {
    for (const BoundArgument& output : trial.launch.arguments) {
        if (output.definition.expect.kind != Fill::Kind::None &&
            m_workspace.bounds(output.expectKey) == nullptr) {
            prepareExpected(trial, output);
        }
    }
    for (const Launch& reference : trial.references) {
        std::optional<Outputs> outputs;
        for (std::size_t at = 0; at < reference.arguments.size(); ++at) {
            const BoundArgument& output = trial.launch.arguments[at];
            if (!output.needsReference()) continue;
            if (output.count != reference.arguments[at].count) {
                throw InputError(output.definition.location,
                                 fmt::format("the size of '{}' depends on the configuration, so no "
                                             "other can vouch for it; give it an expect or a check",
                                             output.definition.name));
            }
            if (m_workspace.bounds(boundsKey(reference, output)) != nullptr) continue;
            if (!outputs) outputs = run(reference);
            if (const auto why = learnFrom(trial, reference, at, std::move(outputs->at(at)));
                why && !trial.referencesArePeers) {
                notes.push_back(
                    fmt::format("'{}' {} in the launch that others are compared with, so "
                                "agreement on it proves nothing. Check its inputs.",
                                output.definition.name, *why));
            }
        }
    }
}

void Checker::demand(const Trial& trial, const Hash& key, const BoundArgument& output,
                     HostBuffer right, ScalarType type, std::vector<std::uint8_t> mask) {
    const ScalarType stored = output.definition.type.scalar;
    std::optional<HostBuffer> rounded;
    if (type != stored)
        convertScalars(right.view(type), stored, rounded.emplace(output.bytes()).content());
    const HostBuffer& expected = rounded ? *rounded : right;
    if (!mask.empty()) {
        const char* before = m_workspace.content(output, trial.launch).content();
        const std::size_t width = sizeOf(stored);
        parallelFor(mask.size(), 1 << 18, [&](std::size_t first, std::size_t last) {
            for (; first < last; ++first) {
                if (mask[first] == 0)
                    std::memcpy(expected.content() + first * width, before + first * width, width);
            }
        });
    }
    Bounds& bounds = m_workspace.storeBounds(key, output, expected.view(stored),
                                             mask.empty() ? nullptr : mask.data());
    if (!trial.wantErrors || !isFloat(stored)) return;
    bounds.exact = std::move(right);
    bounds.exactType = type;
    bounds.mask = std::move(mask);
}

void Checker::prepareExpected(const Trial& trial, const BoundArgument& output) {
    const Launch& launch = trial.launch;
    const Argument& definition = output.definition;
    const Fill& expect = definition.expect;
    std::vector<std::uint8_t> mask(definition.where.empty() ? 0 : output.count);
    std::uint8_t* where = mask.empty() ? nullptr : mask.data();
    if (where != nullptr) {
        evaluateElements(definition.where, launch.scope,
                         m_workspace.arrays(definition.where, launch), ScalarType::Bool,
                         output.count, where);
    }
    const bool isFormula = expect.kind == Fill::Kind::Formula;
    const ScalarType type = isFormula && trial.wantErrors && isFloat(output.exactType)
                                ? ScalarType::Float64
                                : output.exactType;
    HostBuffer expected(output.count * sizeOf(type));
    if (isFormula) {
        evaluateElements(expect.first, launch.scope, m_workspace.arrays(expect.first, launch), type,
                         output.count, expected.content(), where);
    } else {
        generate(expect, launch.scope, m_workspace.file(expect), type, output.count,
                 expected.content());
    }
    demand(trial, output.expectKey, output, std::move(expected), type, std::move(mask));
}

std::optional<std::string_view> Checker::learnFrom(const Trial& trial, const Launch& reference,
                                                   std::size_t position, HostBuffer after) {
    const BoundArgument& source = reference.arguments[position];
    const ArrayView values = after.view(source.definition.type.scalar);
    // Poison that is still there was left untouched. A fill that is still there may have been
    // recomputed, and so keeps its tolerance.
    std::vector<std::uint8_t> mask(source.definition.fill.kind == Fill::Kind::None ? source.count
                                                                                   : 0);
    const char* before = m_workspace.content(source, reference).content();
    const std::size_t width = sizeOf(values.type);
    parallelFor(mask.size(), 1 << 18, [&](std::size_t first, std::size_t last) {
        for (; first < last; ++first) {
            const std::size_t offset = first * width;
            mask[first] =
                std::memcmp(after.content() + offset, before + offset, width) != 0 ? 1 : 0;
        }
    });
    const std::optional<std::string_view> doubt =
        std::memcmp(after.content(), before, source.bytes()) == 0
            ? "is never changed"
            : emptiness(values, mask.empty() ? nullptr : mask.data());
    // An integer may equal the poison by chance, so it too keeps its tolerance.
    if (!isFloat(values.type)) mask.clear();
    const BoundArgument& output = trial.launch.arguments[position];
    demand(trial, boundsKey(reference, output), output, std::move(after), values.type,
           std::move(mask));
    return doubt;
}

std::optional<std::string> Checker::failedStatement(const Trial& trial, const BoundArgument& output,
                                                    Measurement& measurement) {
    const Launch& launch = trial.launch;
    const Argument& definition = output.definition;
    const HostBuffer after = m_workspace.download(output, launch);
    Arrays arrays = m_workspace.arrays(definition.check, launch);
    const ArrayView terms = arrays[definition.name] = after.view(definition.type.scalar);
    const auto evaluate = [&](const Expression& side) {
        std::string key = side.text();
        for (const std::string& name : side.names()) {
            if (name == definition.name) return evaluateOver(side, launch.scope, arrays);
            for (const BoundArgument& argument : launch.arguments) {
                if (argument.definition.name == name) key += argument.contentKey.hex();
            }
            if (launch.scope.contains(name)) key += " " + launch.scope.at(name).literal();
        }
        const Hash hash = hashBytes(key);
        if (!m_totals.contains(hash)) m_totals[hash] = evaluateOver(side, launch.scope, arrays);
        return m_totals[hash];
    };
    const auto sides = definition.check.sidesOfEquality();
    if (!sides) {
        if (std::abs(evaluate(definition.check).number()) > 0) return {};
        return fmt::format("{} does not hold", definition.check.text());
    }
    const Value left = evaluate(sides->first);
    const Value right = evaluate(sides->second);
    if (trial.wantErrors) {
        const std::vector<std::string> names = sides->first.names();
        std::array totals{left.number(), right.number()};
        if (std::ranges::count(names, definition.name) == 0) std::swap(totals[0], totals[1]);
        addErrors(measurement, measureErrors({ScalarType::Float64, totals.data(), 1},
                                             {ScalarType::Float64, &totals[1], 1}, nullptr));
    }
    const double allowed = totalAllowance(definition.tolerance, terms)
                               .at(std::min(std::abs(left.number()), std::abs(right.number())));
    const bool exact = allowed == 0 && left.data.index() == right.data.index();
    if (exact ? left == right
              : std::isfinite(allowed) && std::abs(left.number() - right.number()) <= allowed) {
        return {};
    }
    return fmt::format("{} is {}, but {} is {}", sides->first.text(), left.text(),
                       sides->second.text(), right.text());
}

std::optional<std::string> Checker::scan(const Trial& trial, const Launch* reference) {
    std::vector<Scanner::Demand> demands;
    for (const BoundArgument& argument : trial.launch.arguments) {
        if (!argument.onDevice()) continue;
        if (reference != nullptr && !argument.needsReference()) continue;
        const Hash key =
            reference != nullptr ? boundsKey(*reference, argument) : argument.expectKey;
        demands.push_back(
            {&argument, &m_workspace.buffer(argument, trial.launch), m_workspace.bounds(key)});
    }
    return m_scanner.firstViolation(demands, trial.helpers);
}

std::optional<std::string> Checker::strayWrite(const Launch& launch, const Binary& helpers) {
    std::vector<Scanner::Demand> demands;
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.onDevice())
            demands.push_back({&argument, &m_workspace.buffer(argument, launch)});
    }
    return m_scanner.firstViolation(demands, helpers);
}

void Checker::measureErrorsOf(const Trial& trial, Measurement& measurement) {
    for (const BoundArgument& output : trial.launch.arguments) {
        const bool vouched = output.needsReference() && !trial.references.empty();
        const Bounds* bounds = m_workspace.bounds(
            vouched ? boundsKey(trial.references.front(), output) : output.expectKey);
        if (bounds == nullptr || !bounds->exact) continue;
        const HostBuffer found = m_workspace.download(output, trial.launch);
        addErrors(measurement, measureErrors(found.view(output.definition.type.scalar),
                                             bounds->exact->view(bounds->exactType),
                                             bounds->mask.empty() ? nullptr : bounds->mask.data()));
    }
}

void Checker::judge(const Trial& trial, Measurement& measurement) {
    if (trial.wantErrors) measureErrorsOf(trial, measurement);
    std::optional<std::string> fault = scan(trial, nullptr);
    for (const BoundArgument& output : trial.launch.arguments) {
        if (!fault && !output.definition.check.empty())
            fault = failedStatement(trial, output, measurement);
    }
    if (fault) {
        measurement.status = Status::Wrong;
        measurement.message = *fault;
        return;
    }
    for (std::size_t at = 0; at < trial.references.size(); ++at) {
        const std::optional<std::string> difference = scan(trial, &trial.references[at]);
        if (!difference) {
            measurement.agreesWith = at;
            return;
        }
        if (at == 0) measurement.message = *difference;
    }
    if (!trial.referencesArePeers) {
        if (!trial.references.empty()) measurement.status = Status::Wrong;
        return;
    }
    // It founds a camp, and so becomes a reference itself.
    measurement.provesNothing = true;
    for (std::size_t at = 0; at < trial.launch.arguments.size(); ++at) {
        const BoundArgument& output = trial.launch.arguments[at];
        if (output.needsReference() &&
            !learnFrom(trial, trial.launch, at, m_workspace.download(output, trial.launch)))
            measurement.provesNothing = false;
    }
}

}  // namespace hone
