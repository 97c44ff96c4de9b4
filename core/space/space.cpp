#include "core/space/space.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "core/space/component.h"
#include "core/space/permutation.h"

namespace hone {

using space::Component;
using space::Diagram;

std::string Count::text() const {
    if (exact && value < 0x1p64L) return std::to_string(static_cast<std::uint64_t>(value));
    std::string rounded = fmt::format("{:.1e}", value);
    if (double plain = 0; value < 1e6) {
        std::from_chars(rounded.data(), rounded.data() + rounded.size(), plain);
        rounded = std::to_string(std::lround(plain));
    }
    if (const std::size_t plus = rounded.find('+'); plus != std::string::npos) {
        rounded.erase(plus, rounded[plus + 1] == '0' ? 2 : 1);
    }
    return exact ? rounded : "about " + rounded;
}

/// A path is a choice of one path through each diagram. In an exact space, each is a configuration.
struct Space::Structure {
    /// `listed` takes the place of the constraints.
    explicit Structure(space::Definition given, std::optional<Diagram> listed = {})
        : definition(std::move(given)),
          components(listed ? std::vector{Component{{std::move(*listed)}}} : decompose(definition)),
          turns(definition.parameters.size()) {
        for (const Component& component : components) {
            for (const Diagram& diagram : component.diagrams) {
                for (const Diagram::Layer& layer : diagram.layers())
                    turns[layer.parameter] = diagrams.size();
                diagrams.push_back(&diagram);
                paths *= diagram.size();
            }
            if (component.filter) size = {size.value * component.filter->share, false};
        }
        size.value = std::max(1.0L, std::round(size.value * paths));
    }

    /// The diagrams take turns as their parameters do, which gives the natural order if each of
    /// them has it.
    [[nodiscard]] Configuration path(long double index) const {
        struct Cursor {
            long double paths;
            std::uint32_t layer;
            std::uint32_t node;
        };
        std::vector<Cursor> cursors;
        cursors.reserve(diagrams.size());
        for (const Diagram* diagram : diagrams) cursors.push_back({diagram->size(), 0, 0});
        Configuration configuration(turns.size());
        for (const std::size_t turn : turns) {
            Cursor& cursor = cursors[turn];
            long double others = 1;
            for (const Cursor& other : cursors) others *= &other == &cursor ? 1 : other.paths;
            const std::vector<Diagram::Layer>& layers = diagrams[turn]->layers();
            const Diagram::Layer& layer = layers[cursor.layer++];
            const Diagram::Edge& edge = layer.follow(cursor.node, index, others);
            configuration[layer.parameter] = edge.value;
            cursor.node = edge.target;
            cursor.paths =
                cursor.layer < layers.size() ? layers[cursor.layer].paths(edge.target) : 1;
        }
        return configuration;
    }

    space::Definition definition;
    std::vector<Component> components;
    std::vector<const Diagram*> diagrams;
    /// For each parameter, the position of its diagram.
    std::vector<std::size_t> turns;
    long double paths = 1;
    Count size{1};
};

Space::Space(std::vector<Parameter> parameters, const std::vector<Expression>& constraints,
             const Scope& constants)
    : m_structure(std::make_shared<const Structure>(
          space::Definition(std::move(parameters), constraints, constants))) {}

Space::Space(std::shared_ptr<const Structure> structure) : m_structure(std::move(structure)) {}

Space Space::of(std::vector<Parameter> parameters, std::vector<Configuration> configurations) {
    if (configurations.empty()) throw InputError("there are no configurations");
    if (parameters.empty()) return {{}, {}, {}};
    return Space(std::make_shared<const Structure>(space::Definition(std::move(parameters), {}, {}),
                                                   Diagram::of(std::move(configurations))));
}

const std::vector<Parameter>& Space::parameters() const {
    return m_structure->definition.parameters;
}

Count Space::cartesianSize() const {
    Count count{1};
    for (const Parameter& parameter : parameters()) count.value *= parameter.values.size();
    return count;
}

Count Space::size() const {
    return m_structure->size;
}

bool Space::contains(const Configuration& configuration) const {
    return configuration.size() == parameters().size() &&
           std::ranges::all_of(m_structure->components, [&](const Component& component) {
               return component.contains(m_structure->definition, configuration);
           });
}

Configuration Space::at(std::uint64_t index) const {
    if (!size().exact || index >= size().value) {
        throw Error(
            fmt::format("a space of {} configurations has no number {}", size().text(), index));
    }
    return m_structure->path(index);
}

Configuration Space::sample(Random& random) const {
    Configuration configuration(parameters().size());
    for (const Component& component : m_structure->components) {
        component.sample(m_structure->definition, random, configuration);
    }
    return configuration;
}

std::vector<Configuration> Space::samples(Random& random, std::size_t most,
                                          std::size_t least) const {
    constexpr long double affordableAttempts = 4;
    long double attempts = affordableAttempts;
    for (const Component& component : m_structure->components) {
        if (component.filter) attempts = std::max(attempts, 1 / component.filter->share);
    }
    std::vector<Configuration> draws(
        std::max<std::size_t>(least, most * affordableAttempts / attempts));
    for (Configuration& draw : draws) draw = sample(random);
    return draws;
}

Space::Walk Space::enumerate() const {
    // In order, a filter might reject the first trillion paths.
    if (!size().exact) return shuffle(0);
    return [space = *this, next = std::uint64_t{0}]() mutable -> std::optional<Configuration> {
        if (next >= space.size().value) return std::nullopt;
        return space.at(next++);
    };
}

Space::Walk Space::shuffle(std::uint64_t seed) const {
    // Filters reject in turn when drawing, but all at once when permuting. Drawing is for spaces
    // that nobody will use up.
    constexpr long double neverUsedUp = 1e9;
    if (m_structure->paths >= 0x1p64L || (!size().exact && size().value > neverUsedUp))
        return drawWithoutRepeats(seed);
    const auto paths = static_cast<std::uint64_t>(m_structure->paths);
    return [space = *this, paths, order = space::Permutation(paths, seed),
            next = std::uint64_t{0}]() mutable -> std::optional<Configuration> {
        while (next < paths) {
            Configuration configuration = space.m_structure->path(order[next++]);
            if (space.size().exact || space.contains(configuration)) return configuration;
        }
        return std::nullopt;
    };
}

Space::Walk Space::drawWithoutRepeats(std::uint64_t seed) const {
    return [space = *this, random = Random(seed),
            seen = std::set<Configuration>()]() mutable -> std::optional<Configuration> {
        // That many repeats in a row would miss a last configuration with a chance of e^-30.
        for (std::size_t draws = 30 * (seen.size() + 1); draws > 0; --draws) {
            Configuration configuration = space.sample(random);
            if (seen.insert(configuration).second) return configuration;
        }
        return std::nullopt;
    };
}

}  // namespace hone
