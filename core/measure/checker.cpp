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
            prepareExpected(trial.launch, output);
        }
    }
    for (const Launch& reference : trial.references) {
        bool hasRun = false;
        for (std::size_t at = 0; at < reference.arguments.size(); ++at) {
            const BoundArgument& output = reference.arguments[at];
            if (!output.needsReference()) continue;
            if (output.count != trial.launch.arguments[at].count) {
                throw InputError(output.definition.location,
                                 fmt::format("the size of '{}' depends on the configuration, so no "
                                             "other can vouch for it; give it an expect or a check",
                                             output.definition.name));
            }
            if (m_workspace.bounds(boundsKey(reference, output)) != nullptr) continue;
            if (!std::exchange(hasRun, true)) run(reference);
            if (const auto why = learnFrom(reference, output); why && !trial.referencesArePeers) {
                notes.push_back(
                    fmt::format("'{}' {} in the launch that others are compared with, so "
                                "agreement on it proves nothing. Check its inputs.",
                                output.definition.name, *why));
            }
        }
    }
}

void Checker::prepareExpected(const Launch& launch, const BoundArgument& output) {
    const Argument& definition = output.definition;
    const ScalarType type = definition.type.scalar;
    const Arrays arrays = m_workspace.arrays(launch);
    std::vector<std::uint8_t> mask(definition.where.empty() ? 0 : output.count);
    std::uint8_t* where = mask.empty() ? nullptr : mask.data();
    if (where != nullptr) {
        evaluateElements(definition.where, launch.scope, arrays, ScalarType::Bool, output.count,
                         where);
    }
    const HostBuffer expected(output.bytes());
    if (definition.expect.kind == Fill::Kind::Formula) {
        evaluateElements(definition.expect.first, launch.scope, arrays, type, output.count,
                         expected.content(), where);
    } else {
        generate(definition.expect, launch.scope, m_workspace.file(definition.expect), type,
                 output.count, expected.content());
    }
    const char* before = m_workspace.buffer(output, launch.scope).host.content();
    const std::size_t width = sizeOf(type);
    for (std::size_t index = 0; index < mask.size(); ++index) {
        if (mask[index] == 0)
            std::memcpy(expected.content() + index * width, before + index * width, width);
    }
    m_workspace.storeBounds(output.expectKey, output, expected.view(type), where);
}

std::optional<std::string_view> Checker::learnFrom(const Launch& reference,
                                                   const BoundArgument& output) {
    const Argument& definition = output.definition;
    const HostBuffer after = m_workspace.download(output, reference.scope);
    const ArrayView values = after.view(definition.type.scalar);
    // Poison that is still there was left untouched. A fill that is still there may have been
    // recomputed, and so keeps its tolerance.
    std::vector<std::uint8_t> mask(definition.fill.kind == Fill::Kind::None ? output.count : 0);
    const char* before = m_workspace.buffer(output, reference.scope).host.content();
    const std::size_t width = sizeOf(values.type);
    parallelFor(mask.size(), 1 << 18, [&](std::size_t first, std::size_t last) {
        for (; first < last; ++first) {
            const std::size_t offset = first * width;
            mask[first] =
                std::memcmp(after.content() + offset, before + offset, width) != 0 ? 1 : 0;
        }
    });
    const std::uint8_t* written = mask.empty() ? nullptr : mask.data();
    // An integer may equal the poison by chance, so it too keeps its tolerance.
    m_workspace.storeBounds(boundsKey(reference, output), output, values,
                            isFloat(values.type) ? written : nullptr);
    if (std::memcmp(after.content(), before, output.bytes()) == 0) return "is never changed";
    return emptiness(values, written);
}

std::optional<std::string> Checker::failedStatement(const Launch& launch,
                                                    const BoundArgument& output) {
    const Argument& definition = output.definition;
    const HostBuffer after = m_workspace.download(output, launch.scope);
    Arrays arrays = m_workspace.arrays(launch);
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
    for (std::size_t at = 0; at < trial.launch.arguments.size(); ++at) {
        const BoundArgument& argument = trial.launch.arguments[at];
        if (argument.definition.kind != Argument::Kind::Buffer) continue;
        if (reference != nullptr && !argument.needsReference()) continue;
        const Hash key = reference != nullptr ? boundsKey(*reference, reference->arguments[at])
                                              : argument.expectKey;
        demands.push_back({&argument, &m_workspace.buffer(argument, trial.launch.scope),
                           m_workspace.bounds(key)});
    }
    return m_scanner.firstViolation(demands, trial.helpers);
}

void Checker::judge(const Trial& trial, Measurement& measurement) {
    std::optional<std::string> fault = scan(trial, nullptr);
    for (const BoundArgument& output : trial.launch.arguments) {
        if (!fault && !output.definition.check.empty())
            fault = failedStatement(trial.launch, output);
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
    for (const BoundArgument& output : trial.launch.arguments) {
        if (output.needsReference() && !learnFrom(trial.launch, output))
            measurement.provesNothing = false;
    }
}

}  // namespace hone
