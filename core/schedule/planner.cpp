#include "core/schedule/planner.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/project/parameters.h"
#include "core/schedule/bind.h"
#include "core/schedule/generator.h"
#include "core/space/space.h"

namespace hone {
namespace {

/// Rises when a change to Hone's way of checking or timing outdates stored results.
constexpr int methodVersion = 2;

Hash keyOfLaunch(const Launch& launch, std::string identity) {
    for (const std::vector<BoundStep>& steps : launch.reps) {
        for (const auto& [function, origin, geometry, operands] : steps) {
            const auto& [block, grid, sharedBytes, cluster, cooperative, startsEarly, threads] =
                geometry;
            identity += fmt::format("\n{} {} {} {} {} {} {} {}", function, fmt::join(block, " "),
                                    fmt::join(grid, " "), sharedBytes, fmt::join(cluster, " "),
                                    cooperative, startsEarly, threads);
            for (const BoundOperand& operand : operands)
                identity +=
                    " " + (operand.position ? std::to_string(*operand.position) : operand.value);
        }
    }
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.used) identity += argument.contentKey.hex();
    }
    return hashBytes(identity);
}

/// The default configuration, turned to another problem and to its widest types.
Configuration defaultFor(const Kernel& kernel, Configuration problem) {
    for (std::size_t at = 0; at < problem.size(); ++at) {
        if (!kernel.parameters[at].changesProblem)
            problem[at] = widestType(kernel, kernel.parameters[at])
                              .value_or(kernel.defaultConfiguration.value()[at]);
    }
    return problem;
}

/// Where it breaks a constraint, nothing says that it computes the right thing.
bool defaultServesAllProblems(const Kernel& kernel) {
    if (!kernel.defaultConfiguration) return false;
    const std::set<Configuration> problems = problemsOf(kernel);
    if (problems.size() == 1 &&
        defaultFor(kernel, *problems.begin()) == kernel.defaultConfiguration)
        return true;
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    return std::ranges::all_of(problems, [&](const Configuration& problem) {
        return space.contains(defaultFor(kernel, problem));
    });
}

}  // namespace

Configuration problemOf(std::span<const Parameter> parameters, Configuration configuration) {
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (!parameters[at].changesProblem) configuration[at] = 0;
    }
    return configuration;
}

std::set<Configuration> problemsOf(const Kernel& kernel) {
    constexpr double most = 4096;
    std::vector<Parameter> marked = kernel.parameters;
    for (Parameter& parameter : marked)
        parameter.values.resize(parameter.changesProblem ? parameter.values.size() : 1);
    const Space all(marked, {}, {});
    if (all.size().value > most)
        throw InputError(kernel.location,
                         fmt::format("its parameters make more than {} different problems", most));
    std::set<Configuration> problems;
    for (const auto next = all.enumerate(); const auto problem = next();) problems.insert(*problem);
    return problems;
}

Configuration contestOf(const Kernel& kernel, const Configuration& configuration) {
    return kernel.comparable ? Configuration() : problemOf(kernel.parameters, configuration);
}

Planner::Planner(const Kernel& kernel, DeviceInfo device, bool check, const Control* control)
    : m_kernel(kernel),
      m_device(std::move(device)),
      m_builder(kernel, kernel.program, m_device, control) {
    bool hasOutput = false;
    bool needsReference = false;
    for (const Argument& argument : kernel.arguments) {
        if (argument.type.lanes == 3 && m_device.api == Api::OpenCl) {
            throw InputError(
                argument.location,
                fmt::format("OpenCL's vectors of 3 take the room of 4, so '{}' needs the type {}",
                            argument.name, DataType{argument.type.scalar, 4}.name()));
        }
        hasOutput |= BoundArgument{argument}.isOutput();
        needsReference |= BoundArgument{argument}.needsReference();
    }
    if (!check || !hasOutput) return;
    if (needsReference && kernel.reference)
        m_referenceBuilder.emplace(kernel, kernel.reference->program, m_device, control);
    m_checking = !needsReference || kernel.reference ? Checking::Reference
                 : defaultServesAllProblems(kernel)  ? Checking::DefaultConfiguration
                                                     : Checking::Majority;
    for (const Parameter& parameter : kernel.parameters) {
        if (m_checking == Checking::Majority && !parameter.changesProblem &&
            parameter.values.size() > 1 && widestType(kernel, parameter)) {
            throw InputError(
                kernel.location,
                fmt::format(
                    "outputs differ with the type '{}', so no majority can vouch for them; give an "
                    "'expect', a 'reference', or a 'default' that is valid with the widest type",
                    parameter.name));
        }
    }
}

Plan Planner::plan(const Configuration& configuration) const {
    Scope values;
    bindValues(m_kernel.parameters, configuration, values);
    try {
        Plan made = plan(m_builder, values);
        made.configuration = configuration;
        for (const Expression& work : {m_kernel.bytes, m_kernel.flops}) {
            if (!work.empty())
                static_cast<void>(work.number(made.launch.scope));  // fails now, not once timed
        }
        return made;
    } catch (const InputError& error) {
        if (configuration.empty()) throw;
        throw InputError(error.location(),
                         fmt::format("{} (with {})", error.cause(),
                                     describe(m_kernel.parameters, configuration)));
    }
}

Plan Planner::plan(const BuildPlanner& builder, Scope values) const {
    values.try_emplace("multiprocessors",
                       Value{std::int64_t{std::max(m_device.multiprocessors, 1U)}});
    Plan made{.launch = bindLaunch(m_kernel, builder.program(), values)};
    Launch& launch = made.launch;
    if (&builder == &m_builder &&
        std::ranges::any_of(m_kernel.arguments, [](const Argument& argument) {
            return argument.timingFill.kind != Fill::Kind::None;
        }))
        made.timed = bindLaunch(m_kernel, builder.program(), values, Fills::Timing);
    for (const std::vector<BoundStep>& steps : launch.reps) {
        if (steps.empty()) made.refusal = "its steps launch nothing";
        for (const BoundStep& step : steps) {
            if (made.refusal.empty())
                made.refusal = geometryRefusal(step.geometry, launch.dynamicSharedBytes(step));
        }
    }
    if (made.refusal.empty()) made.refusal = memoryRefusal(launch);
    try {
        made.build = builder.build(launch);
    } catch (const GeneratorFailed& failure) {
        made.refusal = failure.what();
        made.refusalStatus = Status::CompileError;
    }
    launch.key = keyOfLaunch(launch, made.build.key.hex() + made.refusal);
    if (made.timed) made.timed->key = keyOfLaunch(*made.timed, "");
    return made;
}

std::string Planner::geometryRefusal(const Geometry& geometry, std::uint64_t sharedBytes) const {
    const auto beyond = [](double value, std::uint64_t limit) {
        return limit > 0 && value > static_cast<double>(limit);
    };
    double threads = 1;
    for (std::size_t axis = 0; axis < geometry.block.size(); ++axis) {
        const auto block = static_cast<double>(geometry.block[axis]);
        const auto grid = static_cast<double>(geometry.grid[axis]);
        threads *= block;
        if (block * grid == 0)
            return fmt::format("its {} is empty in {}", block == 0 ? "block" : "grid", "xyz"[axis]);
        if (geometry.cluster[axis] == 0 || geometry.grid[axis] % geometry.cluster[axis] != 0)
            return fmt::format("its grid is not a whole number of clusters in {}", "xyz"[axis]);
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
    if (beyond(static_cast<double>(sharedBytes), m_device.maxSharedBytes)) {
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
        if (!argument.onDevice() || m_device.memoryBytes == 0) continue;
        fixed &= definition.typeParameter.empty();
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
    bindValues(m_kernel.parameters, m_referenceBuilder ? problem : defaultFor(m_kernel, problem),
               values);
    if (m_referenceBuilder) {
        for (const auto& [name, value] : m_kernel.reference->parameters) values[name] = value;
    }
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
    identity += fmt::format(" {} {} {} {}", m_kernel.measuresError, m_kernel.reps, m_kernel.graph,
                            plan.timed ? plan.timed->key.hex() : "");
    identity +=
        fmt::format("{} {}", static_cast<int>(m_kernel.energy), fmt::join(m_kernel.counters, " "));
    if (const Plan* other = reference(plan.configuration)) identity += other->launch.key.hex();
    return hashBytes(identity).hex();
}

}  // namespace hone
