#include <fmt/core.h>

#include <utility>

#include "core/base/text.h"
#include "core/report/plots.h"

namespace hone {
namespace {

std::size_t positionChosen(const Plot& plot, const PlotChoice& choice, const PlotRequest& request) {
    const auto wanted = request.choices.find(choice.name);
    if (wanted == request.choices.end()) return choice.usual();
    const auto found = std::ranges::find(choice.values, wanted->second);
    if (found != choice.values.end()) return found - choice.values.begin();
    throw InputError(fmt::format("'{}' is no choice for {} in the plot {}, which has {}",
                                 wanted->second, choice.name, plot.name,
                                 join(choice.values, ", ")));
}

/// Room for the name of every lane or bar.
int heightForLanes(std::span<const Figure> figures) {
    constexpr int lane = 18;
    constexpr int margins = 80;
    constexpr int furtherFigure = 110;
    const std::size_t height =
        margins + lane * figures.front().y.categories.size() + furtherFigure * (figures.size() - 1);
    return static_cast<int>(std::min<std::size_t>(height, largestPicture));
}

/// What the names below a plot take, where they are so long and many that they stand upright.
int heightOfNames(const Axis& across, int width) {
    constexpr int letter = 7;
    constexpr std::size_t mostLetters = 40;
    std::size_t longest = 0;
    for (const std::string& name : across.categories) longest = std::max(longest, name.size());
    const bool crowded = std::cmp_greater(letter * longest * across.categories.size(), width);
    return crowded ? letter * static_cast<int>(std::min(longest, mostLetters)) : 0;
}

Scale scaleOfRange(const std::pair<double, double>& range, const Scale& whole) {
    const auto [low, high] = range;
    if (!std::isfinite(high - low) || low >= high)
        throw InputError("the range must go from a number to a greater one");
    return {low, high, whole.logarithmic && low > 0};
}

}  // namespace

Picture pictureOf(const Plot& plot, const PlotRequest& request) {
    for (const auto& [name, value] : request.choices) {
        if (std::ranges::count(plot.choices, name, &PlotChoice::name) == 0)
            throw InputError(fmt::format("the plot {} has no choice of '{}'", plot.name, name));
    }
    Picture picture{.style = request.style};
    std::vector<std::size_t> chosen;
    for (const PlotChoice& choice : plot.choices) {
        if (choice.values.empty()) return {{Figure{.emptyText = plot.withoutValues}}};
        chosen.push_back(positionChosen(plot, choice, request));
    }

    int& height = picture.style.height;
    if (height == 0 && plot.wholeHeight) height = plot.wholeHeight();
    Viewport area{picture.style.width, height > 0 ? height : request.height};
    picture.figures = plot.make(chosen, area);
    if (height == 0) {
        height = std::max(request.height + heightOfNames(picture.figures.back().x, area.width),
                          heightForLanes(picture.figures));
    }
    if (!request.range || picture.empty()) return picture;

    const Region whole = picture.figures.front().region;
    area.zoom = {scaleOfRange(*request.range, whole.x), whole.y};
    picture.figures = plot.make(chosen, area);
    for (Figure& figure : picture.figures) figure.region.x = area.zoom->x;
    return picture;
}

}  // namespace hone
