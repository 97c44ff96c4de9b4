#include "core/schedule/bind_steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/schedule/bind_values.h"

namespace hone {
namespace {

/// Of one sample, with all its reps.
constexpr std::size_t mostSteps = 1'000'000;

Dimensions bindDimensions(const std::array<Expression, 3>& sizes, const Scope& scope) {
    return {sizeFrom(sizes[0], scope), sizeFrom(sizes[1], scope), sizeFrom(sizes[2], scope)};
}

void nameAxes(const Dimensions& sizes, std::string_view prefix, Scope& scope) {
    for (std::size_t axis = 0; axis < sizes.size(); ++axis)
        scope.try_emplace(fmt::format("{}_size_{}", prefix, "xyz"[axis]),
                          Value{static_cast<std::int64_t>(sizes[axis])});
}

bool namesRep(const Step& step) {
    std::vector<Expression> all{step.when,        step.count,       step.sharedBytes,
                                step.cooperative, step.startsEarly, step.threads};
    for (const auto& extent : {step.block, step.grid, step.cluster})
        all.insert(all.end(), extent.begin(), extent.end());
    for (const Operand& operand : step.operands.value_or(std::vector<Operand>()))
        all.push_back(operand.value);
    return std::ranges::any_of(step.steps, namesRep) ||
           std::ranges::any_of(all, [](const Expression& expression) {
               return !expression.empty() && std::ranges::count(expression.names(), "rep") > 0;
           });
}

class Unroller {
public:
    Unroller(const Kernel& kernel, Launch& launch)
        : m_kernel(kernel), m_launch(launch), m_bound(kernel.arguments.size()) {}

    void addRep(const Program& program, std::uint64_t rep) {
        m_launch.reps.emplace_back();
        std::iota(m_bound.begin(), m_bound.end(), 0);
        Scope scope = m_launch.scope;
        scope.try_emplace("rep", Value{static_cast<std::int64_t>(rep)});
        add(program.steps, scope);
    }

private:
    void count(const Step& step) {
        if (++m_visited > mostSteps)
            throw InputError(step.location,
                             fmt::format("the loops make more than {} steps", mostSteps));
    }

    void add(std::span<const Step> steps, Scope& scope) {
        for (const Step& step : steps) {
            count(step);
            if (!step.when.empty() && !step.when.holds(scope)) continue;
            if (step.kind == Step::Kind::Launch) {
                addLaunch(step, scope);
            } else if (step.kind == Step::Kind::Swap) {
                std::swap(m_bound[positionOf(step.operands->front())],
                          m_bound[positionOf(step.operands->back())]);
            } else {
                Scope inner = scope;
                for (std::uint64_t done = 0, times = sizeFrom(step.count, scope); done < times;
                     ++done) {
                    inner[step.index] = Value{static_cast<std::int64_t>(done)};
                    add(step.steps, inner);
                }
            }
        }
    }

    [[nodiscard]] std::size_t positionOf(const Operand& operand) const {
        return std::ranges::find(m_kernel.arguments, operand.name, &Argument::name) -
               m_kernel.arguments.begin();
    }

    static Geometry bindGeometry(const Step& step, Scope& scope) {
        Geometry geometry{.block = bindDimensions(step.block, scope)};
        nameAxes(geometry.block, "block", scope);
        geometry.grid = bindDimensions(step.grid, scope);
        nameAxes(geometry.grid, "grid", scope);
        if (!step.sharedBytes.empty()) geometry.sharedBytes = sizeFrom(step.sharedBytes, scope);
        if (!step.cluster[0].empty()) geometry.cluster = bindDimensions(step.cluster, scope);
        if (!step.threads.empty()) geometry.threads = sizeFrom(step.threads, scope);
        geometry.cooperative = !step.cooperative.empty() && step.cooperative.holds(scope);
        geometry.startsEarly = !step.startsEarly.empty() && step.startsEarly.holds(scope);
        return geometry;
    }

    std::size_t functionFor(const Step& step, const Geometry& geometry) {
        constexpr std::uint64_t smallGridLimit = 65535;
        bool smallGrid = true;
        for (std::size_t axis = 0; axis < geometry.block.size(); ++axis)
            smallGrid &= geometry.block[axis] * geometry.grid[axis] < smallGridLimit;
        // A host function is compiled for the arguments of its step.
        const auto [entry, isNew] = m_functions.try_emplace(
            {step.entry, geometry.block, smallGrid, m_launch.onHost ? &step : nullptr},
            m_launch.entries.size());
        if (isNew) m_launch.entries.push_back({step.entry, geometry.block, smallGrid});
        return entry->second;
    }

    void addLaunch(const Step& step, Scope scope) {
        BoundStep bound{.origin = m_origins.try_emplace(&step, m_origins.size()).first->second,
                        .geometry = bindGeometry(step, scope)};
        bound.function = functionFor(step, bound.geometry);
        for (std::size_t at = 0; !step.operands && at < m_bound.size(); ++at) {
            const Argument& argument = m_kernel.arguments[at];
            if (argument.listed && argument.kind != Argument::Kind::Symbol)
                bound.operands.push_back({m_bound[at]});
        }
        for (const Operand& operand :
             step.operands ? std::span(*step.operands) : std::span<const Operand>()) {
            bound.operands.push_back(
                operand.value.empty()
                    ? BoundOperand{m_bound[positionOf(operand)]}
                    : BoundOperand{{},
                                   operand.type,
                                   scalarBytes(operand.value.evaluate(scope), operand.type,
                                               operand.value.text(), operand.value.location())});
        }
        m_launch.reps.back().push_back(std::move(bound));
    }

    const Kernel& m_kernel;
    Launch& m_launch;
    /// For each argument, the one that its name stands for after the swaps so far.
    std::vector<std::size_t> m_bound;
    std::map<const Step*, std::size_t> m_origins;
    std::map<std::tuple<std::string, Dimensions, bool, const Step*>, std::size_t> m_functions;
    std::size_t m_visited = 0;
};

}  // namespace

void bindSteps(const Kernel& kernel, const Program& program, Launch& launch) {
    Unroller unroller(kernel, launch);
    const bool repsDiffer = std::ranges::any_of(program.steps, namesRep);
    for (std::uint64_t rep = 0; rep == 0 || (repsDiffer && rep < kernel.reps); ++rep)
        unroller.addRep(program, rep);
    if (launch.steps().size() * kernel.reps > mostSteps)
        throw InputError(program.location,
                         fmt::format("{} reps of {} launches are more than {} in one sample",
                                     kernel.reps, launch.steps().size(), mostSteps));
    const Geometry first = launch.steps().empty() ? Geometry() : launch.steps().front().geometry;
    nameAxes(first.block, "block", launch.scope);
    nameAxes(first.grid, "grid", launch.scope);
}

}  // namespace hone
