#include "core/search/neighbourhood.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hone::search {
namespace {

constexpr std::size_t mostOtherValues = 24;
/// Second changes tried in one call. It bounds the work where few neighbours are valid.
constexpr int mostRepairs = 1000;

}  // namespace

bool isOrdered(const Parameter& parameter) {
    return std::ranges::all_of(parameter.values,
                               [](const Value& value) { return std::isfinite(value.number()); });
}

Neighbourhood::Neighbourhood(Space space) : m_space(std::move(space)) {
    for (std::size_t at = 0; at < m_space.parameters().size(); ++at) {
        const Parameter& parameter = m_space.parameters()[at];
        const std::size_t count = parameter.values.size();
        if (count < 2) continue;
        Axis& axis =
            m_axes.emplace_back(Axis{at, isOrdered(parameter), std::vector<std::uint32_t>(count),
                                     std::vector<std::uint32_t>(count)});
        std::iota(axis.sorted.begin(), axis.sorted.end(), 0);
        if (axis.ordered) {
            std::ranges::sort(axis.sorted, {}, [&](std::uint32_t value) {
                return parameter.values[value].number();
            });
        }
        for (std::uint32_t rank = 0; rank < count; ++rank) axis.ranks[axis.sorted[rank]] = rank;
    }
}

std::vector<std::uint32_t> Neighbourhood::Axis::nearest(std::uint32_t value, std::size_t most,
                                                        Random& random) const {
    const std::int64_t count = std::ssize(sorted);
    const std::size_t inTurn = sorted.size() - 1 <= most ? sorted.size() - 1 : most / 2;
    const std::int64_t side = random() % 2 == 0 ? 1 : -1;
    std::vector<std::uint32_t> values;
    values.reserve(most);
    for (std::int64_t offset = side; values.size() < inTurn;
         offset = offset * side > 0 ? -offset : side - offset) {
        const std::int64_t rank = ranks[value] + offset;
        if (rank >= 0 && rank < count) values.push_back(sorted[rank]);
    }
    while (values.size() < std::min(most, sorted.size() - 1))
        values.push_back((value + 1 + random() % (count - 1)) % count);
    if (!ordered) std::ranges::shuffle(values, random);
    return values;
}

std::optional<Configuration> Neighbourhood::move(Configuration configuration, const Axis& axis,
                                                 std::uint32_t value, int& repairsLeft,
                                                 Random& random) const {
    configuration[axis.parameter] = value;
    if (m_space.contains(configuration)) return configuration;
    constexpr std::size_t mostGivingWay = 6;
    const std::size_t first = random() % m_axes.size();
    for (std::size_t turn = 0; turn < m_axes.size() && repairsLeft > 0; ++turn) {
        const Axis& other = m_axes[(first + turn) % m_axes.size()];
        if (&other == &axis) continue;
        std::uint32_t& slot = configuration[other.parameter];
        const std::uint32_t before = slot;
        for (const std::uint32_t instead : other.nearest(before, mostGivingWay, random)) {
            slot = instead;
            --repairsLeft;
            if (m_space.contains(configuration)) return configuration;
        }
        slot = before;
    }
    return std::nullopt;
}

std::vector<Configuration> Neighbourhood::around(const Configuration& centre, std::size_t most,
                                                 Random& random) const {
    std::vector<std::pair<const Axis*, std::uint32_t>> changes;
    for (const Axis& axis : m_axes) {
        for (const std::uint32_t value :
             axis.nearest(centre[axis.parameter], mostOtherValues, random))
            changes.emplace_back(&axis, value);
    }
    if (changes.size() > most) {
        std::ranges::shuffle(changes, random);
        changes.resize(most);
    }
    std::vector<Configuration> found;
    int repairsLeft = mostRepairs;
    for (const auto& [axis, value] : changes) {
        if (auto moved = move(centre, *axis, value, repairsLeft, random))
            found.push_back(std::move(*moved));
    }
    return found;
}

std::optional<Configuration> Neighbourhood::step(const Configuration& centre,
                                                 Random& random) const {
    int repairsLeft = mostRepairs;
    for (std::size_t tries = 4 * m_axes.size(); tries > 0; --tries) {
        const Axis& axis = m_axes[random() % m_axes.size()];
        const auto values = axis.nearest(centre[axis.parameter], mostOtherValues, random);
        const std::size_t choice = std::min(random() % values.size(), random() % values.size());
        if (auto moved = move(centre, axis, values[choice], repairsLeft, random)) return moved;
    }
    return std::nullopt;
}

}  // namespace hone::search
