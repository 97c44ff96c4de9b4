#include "core/analysis/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/store/store.h"

namespace hone {
namespace {

/// Neighbouring activities of one kind that are drawn as one.
struct Stretch {
    Scale span;
    std::size_t count = 0;
    double busy = 0;
};

Tone toneOfActivity(std::string_view kind) {
    if (kind == "compile") return Tone::Plain;
    if (kind == "time") return Tone::Best;
    if (kind == "check") return Tone::Second;
    return kind == "final round" ? Tone::Third : Tone::Muted;
}

/// Puts "compile 2" before "compile 10".
bool workerBefore(const std::string& first, const std::string& second) {
    const auto key = [](std::string_view name) {
        return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(),
                          name);
    };
    return key(first) < key(second);
}

void extend(std::vector<Stretch>& stretches, const Activity& activity, double pixel) {
    constexpr double visibleWidth = 3;
    const bool merges =
        !stretches.empty() && activity.start - stretches.back().span.high < pixel &&
        stretches.back().span.high - stretches.back().span.low < visibleWidth * pixel;
    if (!merges) stretches.push_back({{activity.start, activity.start}});
    Stretch& stretch = stretches.back();
    stretch.span.high = std::max(stretch.span.high, activity.start + activity.seconds);
    stretch.busy += activity.seconds;
    ++stretch.count;
}

}  // namespace

Figure timelineFigure(std::vector<Activity> activities, const Viewport& viewport) {
    if (activities.empty()) {
        return {.emptyText = "What each compiler and device spent a run's time on appears here."};
    }
    std::ranges::sort(activities, {}, &Activity::start);
    double end = 1e-3;
    std::map<std::string, double, decltype(&workerBefore)> busy(workerBefore);
    for (const Activity& activity : activities) {
        end = std::max(end, activity.start + activity.seconds);
        busy[activity.worker] += activity.seconds;
    }

    Figure figure{.x = axisOf(arrivalColumn())};
    figure.region = {viewport.zoom ? viewport.zoom->x : Scale{0, end}, categoryScale(busy.size())};
    figure.sheet = {{"worker", "activity", "start (s)", "duration (s)"}};
    std::map<std::string, double> laneOf;
    figure.y.categories.resize(busy.size());
    std::size_t fromBottom = busy.size();
    for (const auto& [worker, seconds] : busy) {
        laneOf[worker] = static_cast<double>(--fromBottom);
        figure.y.categories[fromBottom] =
            fmt::format("{} ({:.0f}% busy)", worker, 100 * seconds / end);
    }

    const Scale& span = figure.region.x;
    std::map<std::string, std::map<std::string, std::vector<Stretch>>> byKindAndWorker;
    for (const Activity& activity : activities) {
        auto& stretches = byKindAndWorker[activity.kind][activity.worker];
        if (activity.start > span.high || activity.start + activity.seconds < span.low) continue;
        extend(stretches, activity, (span.high - span.low) / viewport.width);
        if (viewport.exact) {
            figure.sheet.push_back(
                {activity.worker, activity.kind, activity.start, activity.seconds});
        }
    }
    for (const auto& [kind, byWorker] : byKindAndWorker) {
        Series series{kind, Series::Shape::Area, toneOfActivity(kind)};
        for (const auto& [worker, stretches] : byWorker) {
            const double lane = laneOf[worker];
            for (const Stretch& stretch : stretches) {
                std::string tooltip = fmt::format("{}\n{}: {}", worker, kind,
                                                  formatQuantity(1e3 * stretch.busy, "ms"));
                if (stretch.count > 1) tooltip += fmt::format(" in {} parts", stretch.count);
                series.boxes.push_back({{stretch.span, {lane - 0.38, lane + 0.38}}, tooltip});
            }
        }
        figure.series.push_back(std::move(series));
    }
    return figure;
}

Figure runTimelineFigure(const Dataset& data, const Viewport& viewport) {
    if (data.table.empty()) return timelineFigure({}, viewport);
    Figure figure = timelineFigure(Store(data.database).activities(data.table.run()), viewport);
    if (figure.series.empty())
        return {.emptyText =
                    "This run has no timeline: it was imported, or all its results were reused."};
    if (data.baseline) {
        const double end = data.baseline->table.run().seconds;
        Region& region = figure.region;
        figure.series.push_back(
            baselineSeries(Series::Shape::Line, {{end, region.y.low}, {end, region.y.high}}));
        figure.series.back().name = "End of the baseline";
        if (!viewport.zoom) region.x.high = std::max(region.x.high, end * 1.01);
    }
    return figure;
}

}  // namespace hone
