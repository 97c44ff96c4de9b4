#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/space/component.h"

namespace hone::space {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
/// About a millisecond.
constexpr Effort slightEffort{200'000, mebibyte};
/// About a tenth of a second, shared by all groups that need more than the above.
constexpr Effort usualEffort{20'000'000, 40 * mebibyte};
/// Some seconds, where the only other way is to refuse the space.
constexpr Effort lastEffort{2'000'000'000, 256 * mebibyte};
/// For a whole space. It allows for one group that needs the last effort in both orders.
constexpr std::uint64_t mostWork = 5'000'000'000;

Effort operator/(Effort effort, std::size_t parts) {
    return {std::max(effort.work / parts, slightEffort.work),
            std::max(effort.bytes / parts, slightEffort.bytes)};
}

/// Parameters and conditions, each in the order written.
struct Group {
    ParameterList parameters;
    std::vector<Condition> conditions;
};

/// Every condition of `whole` reads a parameter.
std::vector<Group> independentGroups(const Group& whole) {
    std::map<std::size_t, std::size_t> leaders;
    for (const std::size_t parameter : whole.parameters) leaders[parameter] = parameter;
    const auto leaderOf = [&](std::size_t parameter) {
        while (leaders[parameter] != parameter)
            parameter = leaders[parameter] = leaders[leaders[parameter]];
        return parameter;
    };
    for (const Condition& condition : whole.conditions) {
        const std::size_t leader = leaderOf(condition.parameters.front());
        for (const std::size_t parameter : condition.parameters)
            leaders[leaderOf(parameter)] = leader;
    }
    std::map<std::size_t, Group> byLeader;
    for (const std::size_t parameter : whole.parameters)
        byLeader[leaderOf(parameter)].parameters.push_back(parameter);
    for (const Condition& condition : whole.conditions) {
        byLeader[leaderOf(condition.parameters.front())].conditions.push_back(condition);
    }
    std::vector<Group> groups;
    groups.reserve(byLeader.size());
    for (auto& entry : byLeader) groups.push_back(std::move(entry.second));
    return groups;
}

class Planner {
public:
    explicit Planner(const Definition& definition) : m_definition(definition) {}

    [[nodiscard]] std::vector<Component> plan() const {
        Group whole{ParameterList(m_definition.parameters.size())};
        std::iota(whole.parameters.begin(), whole.parameters.end(), 0);
        for (const Condition& condition : m_definition.conditions()) {
            if (condition.parameters.empty()) {
                requireConstant(condition);
            } else {
                whole.conditions.push_back(condition);
            }
        }
        std::vector<Component> components;
        std::vector<Group> hard;
        for (Group& group : independentGroups(whole)) {
            // The natural order comes first. In a small group, no other would save much.
            const bool isSmall = m_definition.combinations(group.parameters) <= 4096;
            if (auto diagram =
                    build(group, group.parameters, isSmall ? usualEffort : slightEffort)) {
                components.push_back(exact(group, std::move(*diagram)));
            } else {
                hard.push_back(std::move(group));
            }
        }
        for (const Group& group : hard)
            components.push_back(solve(group, usualEffort / hard.size()));
        return components;
    }

private:
    [[nodiscard]] InputError blame(const Condition& condition, std::string_view cause) const {
        return m_definition.constraints[condition.constraint].error(cause);
    }

    [[nodiscard]] InputError blameForEmptiness(const Condition& condition, bool alone) const {
        return blame(condition, fmt::format("no configuration satisfies this constraint{}",
                                            alone ? "" : " together with those before it"));
    }

    void requireWorkLeft(const Condition& next) const {
        if (m_work <= mostWork) return;
        throw blame(next,
                    "the constraints, this one among them, take too long to evaluate; give them "
                    "shorter loops and lists");
    }

    void requireConstant(const Condition& condition) const {
        requireWorkLeft(condition);
        const auto truth = evaluateToNumber(*condition.node, m_definition.constants, true, m_work)
                               .value_or(expr::Number());
        if (truth.failed())
            m_definition.reportFailure({&condition, 1},
                                       Configuration(m_definition.parameters.size()));
        if (!truth.truth()) throw blameForEmptiness(condition, true);
    }

    /// Always completes the condition that has the fewest combinations left to try. Its parameters
    /// keep their order in its text, so that partial results stand in for them.
    [[nodiscard]] ParameterList pruningOrder(const Group& group) const {
        std::vector<ParameterList> open;
        open.reserve(group.conditions.size() + 1);
        for (const Condition& condition : group.conditions) open.push_back(condition.parameters);
        open.push_back(group.parameters);
        ParameterList order;
        while (!open.empty()) {
            const ParameterList next = std::ranges::min(open, {}, [&](const ParameterList& list) {
                return m_definition.combinations(list);
            });
            order.insert(order.end(), next.begin(), next.end());
            for (ParameterList& list : open) {
                std::erase_if(list, [&](std::size_t at) {
                    return std::ranges::find(next, at) != next.end();
                });
            }
            std::erase(open, ParameterList());
        }
        return order;
    }

    [[nodiscard]] std::optional<Diagram> build(const Group& group, const ParameterList& order,
                                               Effort effort) const {
        constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
        if (group.conditions.empty()) {
            effort = {unlimited, unlimited};
        } else {
            requireWorkLeft(group.conditions.front());
        }
        return Diagram::build(m_definition, compile(m_definition, group.conditions, order), effort,
                              m_work);
    }

    [[nodiscard]] std::optional<Diagram> buildInEitherOrder(const Group& group,
                                                            Effort effort) const {
        const ParameterList order = pruningOrder(group);
        std::optional<Diagram> diagram = build(group, order, effort);
        if (diagram || order == group.parameters) return diagram;
        return build(group, group.parameters, effort);
    }

    [[nodiscard]] bool isProvablyEmpty(const ParameterList& parameters,
                                       std::vector<Condition> conditions) const {
        const Group group{parameters, std::move(conditions)};
        const std::optional<Diagram> diagram = build(group, pruningOrder(group), usualEffort);
        return diagram && diagram->size() == 0;
    }

    /// Blames the first constraint after which nothing is left.
    [[noreturn]] void reportEmpty(const Group& group) const {
        const std::vector<Condition>& all = group.conditions;
        const auto culprit =
            std::partition_point(all.begin(), all.end() - 1, [&](const Condition& last) {
                return !isProvablyEmpty(group.parameters, {all.data(), &last + 1});
            });
        const auto first = std::ranges::find(all, culprit->constraint, &Condition::constraint);
        throw blameForEmptiness(
            *culprit,
            first == all.begin() || isProvablyEmpty(group.parameters, {first, culprit + 1}));
    }

    [[nodiscard]] Component exact(const Group& group, Diagram diagram) const {
        if (const auto& failure = diagram.failure())
            m_definition.reportFailure(group.conditions, *failure);
        if (diagram.size() == 0) reportEmpty(group);
        Component component;
        component.diagrams.push_back(std::move(diagram));
        return component;
    }

    [[nodiscard]] Component solve(const Group& group, Effort effort) const {
        if (auto diagram = buildInEitherOrder(group, effort))
            return exact(group, std::move(*diagram));
        Component component;
        Component::Filter filter;
        relax(group, effort / 2, 1, component.diagrams, filter.conditions);
        filter.program = compile(m_definition, filter.conditions,
                                 pruningOrder({group.parameters, filter.conditions}));
        filter.share = estimateShare(component, filter, effort);
        if (filter.share > 0) {
            component.filter = std::move(filter);
            return component;
        }
        if (auto diagram = buildInEitherOrder(group, lastEffort))
            return exact(group, std::move(*diagram));
        throw blame(
            filter.conditions.front(),
            "the space is too large to count, and no random configuration satisfied it; "
            "give its parameters fewer values, or split it into constraints on fewer of them");
    }

    /// Moves the `drop` widest conditions to `dropped`, and twice as many from any part that is
    /// still out of reach.
    void relax(Group group, Effort effort, std::size_t drop, std::vector<Diagram>& diagrams,
               std::vector<Condition>& dropped) const {
        for (std::size_t done = 0; done < drop && !group.conditions.empty(); ++done) {
            const auto widest =
                std::ranges::max_element(group.conditions, {}, [&](const Condition& condition) {
                    return m_definition.combinations(condition.parameters);
                });
            dropped.push_back(*widest);
            group.conditions.erase(widest);
        }
        const std::vector<Group> parts = independentGroups(group);
        const auto isConstrained = [](const Group& part) { return !part.conditions.empty(); };
        const Effort share =
            effort / std::max<std::size_t>(1, std::ranges::count_if(parts, isConstrained));
        for (const Group& part : parts) {
            std::optional<Diagram> diagram = build(part, pruningOrder(part), share);
            // What was dropped may be the guard of a condition that now fails.
            if (!diagram || diagram->failure()) {
                relax(part, share / 2, 2 * drop, diagrams, dropped);
            } else if (diagram->size() == 0) {
                reportEmpty(part);
            } else {
                diagrams.push_back(std::move(*diagram));
            }
        }
    }

    [[nodiscard]] long double estimateShare(const Component& component,
                                            const Component::Filter& filter, Effort effort) const {
        // A standard error of 1%.
        constexpr std::uint64_t enoughHits = 10'000;
        const std::uint64_t drawCost = 8 * filter.program.levels.size();
        Random random;
        Checker checker(m_definition, filter.program);
        Configuration configuration(m_definition.parameters.size());
        std::uint64_t draws = 0;
        std::uint64_t hits = 0;
        // It tries for longer while it has found nothing.
        while (hits < enoughHits &&
               draws * drawCost + checker.work() < (hits > 0 ? effort : lastEffort / 10).work) {
            component.samplePath(random, configuration);
            ++draws;
            if (filter.passes(m_definition, checker, configuration)) ++hits;
        }
        m_work += draws * drawCost + checker.work();
        return static_cast<long double>(hits) / draws;
    }

    const Definition& m_definition;
    mutable std::uint64_t m_work = 0;
};

}  // namespace

std::vector<Component> decompose(const Definition& definition) {
    return Planner(definition).plan();
}

}  // namespace hone::space
