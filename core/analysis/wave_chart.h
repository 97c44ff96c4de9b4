#pragma once

#include "core/analysis/figure.h"
#include "core/profile/profile.h"

namespace hone {

/// The waves of a thread trace, made ready to plot. Instructions are positions in the listing.
class WaveChart {
public:
    /// One wait for one memory operation, as positions in Wave::executions.
    struct Link {
        std::size_t operation = 0;
        std::size_t wait = 0;

        friend bool operator==(const Link&, const Link&) = default;
    };

    explicit WaveChart(std::shared_ptr<const Profile> profile);

    /// Plots to stack over one time axis: a lane for each slot that held a traced wave, then
    /// occupancy. The lanes show states, and instructions too once there is room for them. Each
    /// execution of a `selected` instruction is marked, and joined to what it waits for or to the
    /// wait for it.
    [[nodiscard]] std::vector<Figure> figures(const Viewport& viewport,
                                              const RowSet& selected = {}) const;
    /// What a lane's wave was running at that time, or had run last.
    [[nodiscard]] std::optional<std::uint32_t> instructionAt(double time, double lane) const;

private:
    struct PlacedWave {
        const Wave* wave;
        std::size_t lane;
        /// When each of its states begins.
        std::vector<std::int64_t> stateStarts;
        std::vector<Link> links;
    };
    class Painter;

    [[nodiscard]] Figure laneFigure(const Scale& span, const Viewport& viewport,
                                    const RowSet& selected) const;
    [[nodiscard]] Figure occupancyFigure(const Scale& span, const Viewport& viewport) const;

    std::shared_ptr<const Profile> m_profile;
    /// From the bottom.
    std::vector<std::string> m_lanes;
    std::vector<PlacedWave> m_waves;
    /// How many waves each shader engine holds.
    std::map<int, std::vector<Mark>> m_occupancy;
    Extent m_times;
};

/// In the order of the waits. A wave's operations complete in order, so a wait is for the oldest
/// execution of an instruction that no earlier wait was for.
std::vector<WaveChart::Link> linksOf(const Wave& wave, const Listing& listing);

}  // namespace hone
