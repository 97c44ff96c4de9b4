#pragma once

#include "core/space/space.h"

namespace hone::search {

/// Whether all its values are finite numbers.
bool isOrdered(const Parameter& parameter);

/// Finds valid configurations near a given one, without listing the space.
class Neighbourhood {
public:
    explicit Neighbourhood(Space space);

    /// Those that give one parameter another value; of a parameter with many values, the nearest
    /// and some at random. Where that breaks a constraint, a second parameter gives way if it can.
    /// Of more than `most` such changes, a random choice is tried.
    [[nodiscard]] std::vector<Configuration> around(const Configuration& centre, std::size_t most,
                                                    Random& random) const;
    /// One of them, with nearer values more likely. Nothing where several tries found none.
    [[nodiscard]] std::optional<Configuration> step(const Configuration& centre,
                                                    Random& random) const;

private:
    /// A parameter that has a choice.
    struct Axis {
        std::size_t parameter = 0;
        bool ordered = false;
        /// Positions of values; for numbers, from the least to the greatest.
        std::vector<std::uint32_t> sorted;
        /// The inverse of `sorted`.
        std::vector<std::uint32_t> ranks;

        /// Up to `most` other values, the nearest first.
        [[nodiscard]] std::vector<std::uint32_t> nearest(std::uint32_t value, std::size_t most,
                                                         Random& random) const;
    };

    [[nodiscard]] std::optional<Configuration> move(Configuration configuration, const Axis& axis,
                                                    std::uint32_t value, int& repairsLeft,
                                                    Random& random) const;

    Space m_space;
    std::vector<Axis> m_axes;
};

}  // namespace hone::search
