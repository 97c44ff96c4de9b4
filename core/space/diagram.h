#pragma once

#include <optional>

#include "core/space/program.h"
#include "core/space/space.h"

namespace hone::space {

/// Limits that don't depend on the machine, so that a seed means the same everywhere.
struct Effort {
    /// Roughly, instructions of a program.
    std::uint64_t work = 0;
    std::uint64_t bytes = 0;
};

/// The valid combinations of some parameters, as the paths through a graph with a layer for each.
/// Paths meet wherever the conditions still to come cannot tell them apart.
class Diagram {
public:
    struct Edge {
        std::uint32_t value = 0;
        /// A node of the next layer.
        std::uint32_t target = 0;
    };

    /// The first layer has the one node 0.
    struct Layer {
        std::size_t parameter = 0;
        /// Node n has the edges from firstEdge[n] to firstEdge[n + 1], ordered by value.
        std::vector<std::uint32_t> firstEdge;
        std::vector<Edge> edges;
        /// The paths through each edge and the earlier edges of its node.
        std::vector<long double> pathsUpTo;

        [[nodiscard]] long double paths(std::uint32_t node) const;
        /// Takes the edge of `node` that holds path number `index`, where each path counts `weight`
        /// times, and leaves in `index` the number within that edge.
        const Edge& follow(std::uint32_t node, long double& index, long double weight = 1) const;
    };

    /// Nothing where it takes more than `effort`. Either way, it adds its cost to `work`.
    static std::optional<Diagram> build(const Definition& definition, const Program& program,
                                        Effort effort, std::uint64_t& work);
    /// A tree of at least one configuration, of at least one parameter.
    static Diagram of(std::vector<Configuration> configurations);

    [[nodiscard]] const std::vector<Layer>& layers() const { return m_layers; }
    [[nodiscard]] long double size() const { return m_layers.front().paths(0); }
    /// A combination that breaks no condition, but for which one cannot be evaluated.
    [[nodiscard]] const std::optional<Configuration>& failure() const { return m_failure; }

    // These touch only its own parameters.
    [[nodiscard]] bool contains(const Configuration& configuration) const;
    void sample(Random& random, Configuration& configuration) const;

private:
    [[nodiscard]] Configuration pathTo(std::uint32_t end, std::size_t parameters) const;
    void countPaths();

    std::vector<Layer> m_layers;
    std::optional<Configuration> m_failure;
};

}  // namespace hone::space
