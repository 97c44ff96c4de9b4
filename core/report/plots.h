#pragma once

#include <map>

#include "core/report/picture.h"

namespace hone {

class ProfileStudy;
class Timeline;
struct SuiteReport;

/// What the window offers in a list above a plot.
struct PlotChoice {
    /// "x", "y" or "of".
    std::string name;
    std::vector<std::string> values;
    /// The position on which the window starts, or the last if there are fewer.
    std::size_t suggested = 0;

    /// There must be a value.
    [[nodiscard]] std::size_t usual() const { return std::min(suggested, values.size() - 1); }
};

/// One of the window's plots, of one subject. Nothing is read or worked out until it is made.
struct Plot {
    /// A position in each choice's values.
    using Chosen = std::span<const std::size_t>;

    std::string name;
    /// As in the window.
    std::string title;
    std::vector<PlotChoice> choices;
    std::function<std::vector<Figure>(Chosen, const Viewport&)> make;
    /// Why it is empty where a choice has no values.
    std::string withoutValues = "There is nothing to choose from for this plot.";
    /// The height that shows it all, for a plot that leaves out what doesn't fit; may be unset.
    std::function<int()> wholeHeight;
};

// Each gives the same plots whatever its argument, which may be empty.

std::vector<Plot> plotsOfRun(const Dataset& results);
std::vector<Plot> plotsOfSuite(const std::shared_ptr<const SuiteReport>& suite);
std::vector<Plot> plotsOfProfile(const std::shared_ptr<const ProfileStudy>& study);
std::vector<Plot> plotsOfTimeline(std::function<std::shared_ptr<const Timeline>()> open);

/// The objectives, then the likeliest to be traded against them: the user's own, and registers.
std::vector<Column> metricsToPlot(const ResultTable& table);

struct PlotRequest {
    /// Values by the names of choices. The others stay as the window starts.
    std::map<std::string, std::string> choices;
    /// The stretch of the x axis to show, in the figure's unit.
    std::optional<std::pair<double, double>> range;
    PictureStyle style;
    /// Where the style leaves it open, and the lanes or bars need no more.
    int height = 540;
};

/// Throws InputError for a choice or a value that the plot lacks.
Picture pictureOf(const Plot& plot, const PlotRequest& request);

}  // namespace hone
