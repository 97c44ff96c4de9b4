#include "core/schedule/planner.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/schedule/bind.h"

namespace hone {
namespace {

/// Rises when a change to Hone's way of checking or timing outdates stored results.
constexpr int methodVersion = 1;

}  // namespace

Configuration problemOf(std::span<const Parameter> parameters, Configuration configuration) {
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (!parameters[at].changesProblem) configuration[at] = 0;
    }
    return configuration;
}

Configuration contestOf(const Kernel& kernel, const Configuration& configuration) {
    return kernel.comparable ? Configuration() : problemOf(kernel.parameters, configuration);
}

Planner::Planner(const Kernel& kernel, DeviceInfo device, bool check)
    : m_kernel(kernel), m_device(std::move(device)), m_builder(kernel, kernel.program, m_device) {
    bool hasOutput = false;
    bool needsReference = false;
    for (const Argument& argument : kernel.arguments) {
        if (!symbolOf(argument).empty() && kernel.program.source->language == Language::Cuda) {
            m_builder.outline().requireName(symbolOf(argument), "symbol", argument.location);
        }
        hasOutput |= BoundArgument{argument}.isOutput();
        needsReference |= BoundArgument{argument}.needsReference();
    }
    if (!check || !hasOutput) return;
    if (needsReference && kernel.reference)
        m_referenceBuilder.emplace(kernel, kernel.reference->program, m_device);
    m_checking = !needsReference || kernel.reference ? Checking::Reference
                 : kernel.defaultConfiguration       ? Checking::DefaultConfiguration
                                                     : Checking::Majority;
}

Plan Planner::plan(const Configuration& configuration) const {
    Scope values;
    bindValues(m_kernel.parameters, configuration, values);
    try {
        Plan made = plan(m_builder, values);
        made.configuration = configuration;
        return made;
    } catch (const InputError& error) {
        if (configuration.empty()) throw;
        throw InputError(error.location(),
                         fmt::format("{} (with {})", error.cause(),
                                     describe(m_kernel.parameters, configuration)));
    }
}

Plan Planner::plan(const BuildPlanner& builder, const Scope& values) const {
    Plan made{.launch = bindLaunch(m_kernel, builder.program(), values)};
    Launch& launch = made.launch;
    made.build = builder.build(launch);
    made.refusal = geometryRefusal(launch);
    if (made.refusal.empty()) made.refusal = memoryRefusal(launch);
    std::string identity =
        fmt::format("{} {} {} {}", made.build.key.hex(), fmt::join(launch.block, " "),
                    fmt::join(launch.grid, " "), launch.sharedBytes);
    for (const BoundArgument& argument : launch.arguments) identity += argument.contentKey.hex();
    launch.key = hashBytes(identity);
    return made;
}

std::string Planner::geometryRefusal(const Launch& launch) const {
    const auto beyond = [](double value, std::uint64_t limit) {
        return limit > 0 && value > static_cast<double>(limit);
    };
    double threads = 1;
    for (std::size_t axis = 0; axis < launch.block.size(); ++axis) {
        const auto block = static_cast<double>(launch.block[axis]);
        const auto grid = static_cast<double>(launch.grid[axis]);
        threads *= block;
        if (block * grid == 0)
            return fmt::format("its {} is empty in {}", block == 0 ? "block" : "grid", "xyz"[axis]);
        if (beyond(block, m_device.maxBlock[axis])) {
            return fmt::format("its block exceeds the device's {} threads in {}",
                               m_device.maxBlock[axis], "xyz"[axis]);
        }
        if (beyond(grid, m_device.maxGrid[axis])) {
            return fmt::format("its grid exceeds the device's {} blocks in {}",
                               m_device.maxGrid[axis], "xyz"[axis]);
        }
    }
    if (beyond(threads, m_device.maxBlockSize)) {
        return fmt::format("its block exceeds the device's {} threads", m_device.maxBlockSize);
    }
    if (beyond(static_cast<double>(launch.dynamicSharedBytes()), m_device.maxSharedBytes)) {
        return fmt::format("its shared memory exceeds the device's {}",
                           formatBytes(m_device.maxSharedBytes));
    }
    return {};
}

std::string Planner::memoryRefusal(const Launch& launch) const {
    std::uint64_t total = 0;
    bool fixed = true;
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        if (definition.kind != Argument::Kind::Buffer || m_device.memoryBytes == 0) continue;
        for (const std::string& name : definition.size.names())
            fixed &= m_kernel.constants.contains(name);
        // The workspace keeps each buffer's initial content, and two bounds for an output.
        total += argument.bytes() * (argument.isOutput() && definition.check.empty() ? 4 : 2);
        std::string cause;
        if (argument.bytes() > m_device.largestBufferBytes) {
            cause = fmt::format("'{}' needs {}, but a buffer on {} holds at most {}",
                                definition.name, formatBytes(argument.bytes()), m_device.id,
                                formatBytes(m_device.largestBufferBytes));
        } else if (total > m_device.memoryBytes) {
            cause = fmt::format(
                "with '{}', the buffers and the copies that check them need {}, but {} has {}",
                definition.name, formatBytes(total), m_device.id,
                formatBytes(m_device.memoryBytes));
        }
        if (!cause.empty() && fixed) throw InputError(definition.location, cause);
        if (!cause.empty()) return cause;
    }
    return {};
}

const Plan* Planner::reference(const Configuration& configuration) {
    if (!m_referenceBuilder && m_checking != Checking::DefaultConfiguration) return nullptr;
    const Configuration problem = problemOf(m_kernel.parameters, configuration);
    if (const auto known = m_references.find(problem); known != m_references.end())
        return &known->second;
    Scope values;
    for (std::size_t at = 0; at < m_kernel.parameters.size(); ++at) {
        const Parameter& parameter = m_kernel.parameters[at];
        values[parameter.name] = parameter.changesProblem ? parameter.values[problem[at]]
                                 : m_referenceBuilder
                                     ? m_kernel.reference->parameters.at(parameter.name)
                                     : parameter.values[(*m_kernel.defaultConfiguration)[at]];
    }
    if (m_referenceBuilder)
        values.insert(m_kernel.reference->parameters.begin(), m_kernel.reference->parameters.end());
    const BuildPlanner& builder = m_referenceBuilder ? *m_referenceBuilder : m_builder;
    Plan made = plan(builder, values);
    if (!made.refusal.empty())
        throw InputError(builder.program().location,
                         "the reference cannot launch: " + made.refusal);
    return &m_references.emplace(problem, std::move(made)).first->second;
}

std::string Planner::resultKey(const Plan& plan) {
    std::string identity =
        fmt::format("{}\n{}\n{}\n{}\n{} {} {} {}", methodVersion, m_device.name, m_device.driver,
                    describe(m_kernel.parameters, plan.configuration), m_device.hardware,
                    plan.launch.key.hex(), m_kernel.warmCache, nameOf(m_checking));
    for (const BoundArgument& argument : plan.launch.arguments)
        identity += argument.expectKey.hex();
    if (const Plan* other = reference(plan.configuration)) identity += other->launch.key.hex();
    return hashBytes(identity).hex();
}

}  // namespace hone
