#include "core/space/diagram.h"

#include <algorithm>

#include "core/space/checker.h"
#include "core/space/permutation.h"

namespace hone::space {
namespace {

using expr::Number;

/// Numbers the distinct contents of some registers, from 0.
class States {
public:
    explicit States(std::span<const Register> registers) : m_registers(registers) {}

    [[nodiscard]] std::uint32_t size() const { return m_contents.size() / m_registers.size(); }
    [[nodiscard]] std::size_t bytes() const {
        return m_contents.size() * sizeof(Number) + m_slots.size() * sizeof(std::uint32_t);
    }

    std::uint32_t save(Checker& checker) {
        const std::uint32_t state = size();
        if (2 * std::size_t{state} >= m_slots.size()) grow();
        for (const Register at : m_registers) m_contents.push_back(checker[at]);
        std::uint32_t& slot = slotFor(state);
        if (slot == vacant) slot = state;
        if (slot != state) m_contents.resize(m_contents.size() - m_registers.size());
        return slot;
    }

    void restore(std::uint32_t state, Checker& checker) const {
        const Number* content = contentOf(state).data();
        for (const Register at : m_registers) checker[at] = *content++;
    }

private:
    static constexpr std::uint32_t vacant = ~0U;

    [[nodiscard]] std::span<const Number> contentOf(std::uint32_t state) const {
        return std::span(m_contents).subspan(state * m_registers.size(), m_registers.size());
    }

    /// That of an equal state, or else a vacant one.
    std::uint32_t& slotFor(std::uint32_t state) {
        const std::span<const Number> content = contentOf(state);
        std::uint64_t hash = 0;
        for (const Number& number : content) hash = scramble(hash + number.bits);
        for (;; ++hash) {
            std::uint32_t& slot = m_slots[hash & (m_slots.size() - 1)];
            if (slot == vacant || std::ranges::equal(content, contentOf(slot))) return slot;
        }
    }

    void grow() {
        m_slots.assign(std::max<std::size_t>(16, 4 * m_slots.size()), vacant);
        for (std::uint32_t state = 0; state < size(); ++state) slotFor(state) = state;
    }

    std::span<const Register> m_registers;
    std::vector<Number> m_contents;
    /// An open-addressed hash table of states.
    std::vector<std::uint32_t> m_slots;
};

}  // namespace

long double Diagram::Layer::paths(std::uint32_t node) const {
    return firstEdge[node] == firstEdge[node + 1] ? 0 : pathsUpTo[firstEdge[node + 1] - 1];
}

const Diagram::Edge& Diagram::Layer::follow(std::uint32_t node, long double& index,
                                            long double weight) const {
    const auto first = pathsUpTo.begin() + firstEdge[node];
    const auto last = pathsUpTo.begin() + firstEdge[node + 1] - 1;
    const auto found =
        std::partition_point(first, last, [&](long double upTo) { return upTo * weight <= index; });
    if (found != first) index -= found[-1] * weight;
    return edges[found - pathsUpTo.begin()];
}

std::optional<Diagram> Diagram::build(const Definition& definition, const Program& program,
                                      Effort effort, std::uint64_t& work) {
    // Saving a state misses the cache, which costs as much as several instructions.
    constexpr std::uint64_t saveCost = 8;
    Diagram diagram;
    Checker checker(definition, program);
    States states({&Program::failureFlag, 1});
    states.save(checker);
    Effort spent;
    const std::uint64_t before = work;
    for (std::size_t level = 0; level < program.levels.size(); ++level) {
        const Program::Level& entry = program.levels[level];
        const std::size_t values = definition.parameters[entry.parameter].values.size();
        Layer& layer = diagram.m_layers.emplace_back(Layer{entry.parameter, {0}});
        States next(entry.live);
        for (std::uint32_t node = 0, nodes = states.size(); node < nodes; ++node) {
            states.restore(node, checker);
            const Number failedBefore = checker[Program::failureFlag];
            for (std::uint32_t value = 0; value < values; ++value) {
                checker[Program::failureFlag] = failedBefore;
                if (checker.assign(level, value)) {
                    layer.edges.push_back({value, next.save(checker)});
                    spent.work += saveCost + entry.live.size();
                    spent.bytes += sizeof(Edge) + sizeof(long double);
                }
                work = before + spent.work + checker.work();
                if (work - before > effort.work) return std::nullopt;
            }
            layer.firstEdge.push_back(layer.edges.size());
            if (spent.bytes + states.bytes() + next.bytes() > effort.bytes) return std::nullopt;
        }
        states = std::move(next);
    }
    for (std::uint32_t end = 0; end < states.size(); ++end) {
        states.restore(end, checker);
        if (checker[Program::failureFlag].truth())
            diagram.m_failure = diagram.pathTo(end, definition.parameters.size());
    }
    diagram.countPaths();
    return diagram;
}

Diagram Diagram::of(std::vector<Configuration> configurations) {
    std::ranges::sort(configurations);
    Diagram diagram;
    for (std::size_t at = 0; at < configurations.front().size(); ++at)
        diagram.m_layers.push_back({at});
    const Configuration* previous = nullptr;
    for (const Configuration& configuration : configurations) {
        const std::size_t fork =
            previous == nullptr
                ? 0
                : std::ranges::mismatch(configuration, *previous).in1 - configuration.begin();
        for (std::size_t at = fork; at < configuration.size(); ++at) {
            Layer& layer = diagram.m_layers[at];
            const auto edge = static_cast<std::uint32_t>(layer.edges.size());
            if (at > fork || previous == nullptr) layer.firstEdge.push_back(edge);
            layer.edges.push_back({configuration[at], edge});
        }
        previous = &configuration;
    }
    for (Layer& layer : diagram.m_layers) layer.firstEdge.push_back(layer.edges.size());
    diagram.countPaths();
    return diagram;
}

Configuration Diagram::pathTo(std::uint32_t end, std::size_t parameters) const {
    Configuration configuration(parameters);
    std::uint32_t node = end;
    for (std::size_t at = m_layers.size(); at-- > 0;) {
        const Layer& layer = m_layers[at];
        const auto edge = std::ranges::find(layer.edges, node, &Edge::target);
        configuration[layer.parameter] = edge->value;
        const auto after = std::ranges::upper_bound(layer.firstEdge, edge - layer.edges.begin());
        node = after - layer.firstEdge.begin() - 1;
    }
    return configuration;
}

/// Drops the edges that lead nowhere, too.
void Diagram::countPaths() {
    const Layer* below = nullptr;
    for (auto layer = m_layers.rbegin(); layer != m_layers.rend(); below = &*layer++) {
        layer->pathsUpTo.reserve(layer->edges.size());
        std::uint32_t kept = 0;
        std::uint32_t at = 0;
        for (std::uint32_t& boundary : layer->firstEdge) {
            for (long double total = 0; at < boundary; ++at) {
                const long double paths =
                    below == nullptr ? 1 : below->paths(layer->edges[at].target);
                if (paths == 0) continue;
                layer->edges[kept++] = layer->edges[at];
                layer->pathsUpTo.push_back(total += paths);
            }
            boundary = kept;
        }
        layer->edges.resize(kept);
    }
}

bool Diagram::contains(const Configuration& configuration) const {
    std::uint32_t node = 0;
    for (const Layer& layer : m_layers) {
        const auto last = layer.edges.begin() + layer.firstEdge[node + 1];
        const std::uint32_t value = configuration[layer.parameter];
        const auto edge = std::ranges::lower_bound(layer.edges.begin() + layer.firstEdge[node],
                                                   last, value, {}, &Edge::value);
        if (edge == last || edge->value != value) return false;
        node = edge->target;
    }
    return true;
}

void Diagram::sample(Random& random, Configuration& configuration) const {
    std::uint32_t node = 0;
    for (const Layer& layer : m_layers) {
        long double index = layer.paths(node) * (static_cast<long double>(random()) * 0x1p-64L);
        const Edge& edge = layer.follow(node, index);
        configuration[layer.parameter] = edge.value;
        node = edge.target;
    }
}

}  // namespace hone::space
