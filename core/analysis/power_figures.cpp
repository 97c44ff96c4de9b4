#include "core/analysis/power_figures.h"

#include <fmt/core.h>

#include "core/analysis/curves.h"
#include "core/store/store.h"

namespace hone {
namespace {

struct Gauge {
    const char* name;
    double Reading::*value;
};

/// A device's unbroken time on one result.
struct Visit {
    Scale span;
    Row row = 0;
};

std::vector<Visit> visitsOf(const PowerLog& log, const ResultTable& table,
                            std::string_view device) {
    std::vector<Visit> visits;
    for (const Activity& activity : log.activities) {
        const std::optional<Row> row =
            activity.worker == device ? table.find(activity.result) : std::nullopt;
        if (!row) continue;
        constexpr double rounding = 1e-4;
        if (visits.empty() || visits.back().row != *row ||
            activity.start > visits.back().span.high + rounding)
            visits.push_back({{activity.start}, *row});
        visits.back().span.high = activity.start + activity.seconds;
    }
    return visits;
}

/// The reasons that ever held a clock down, as positions in throttleNames.
std::vector<std::size_t> throttlesSeen(const PowerLog& log) {
    unsigned bits = 0;
    for (const auto& [device, readings] : log.readings) {
        for (const Reading& reading : readings) bits |= reading.throttle;
    }
    std::vector<std::size_t> seen;
    for (std::size_t bit = 0; bit < throttleNames.size(); ++bit) {
        if ((bits >> bit & 1U) != 0) seen.push_back(bit);
    }
    return seen;
}

Scale laneBand(std::size_t lane) {
    return {static_cast<double>(lane) - 0.42, static_cast<double>(lane) + 0.42};
}

bool overlap(const Scale& one, const Scale& other) {
    return one.low <= other.high && one.high >= other.low;
}

Series throttleBoxes(const PowerLog& log, std::size_t bit, std::size_t lane, double pixel) {
    Series series{.shape = Series::Shape::Area, .tone = Tone::Failed};
    for (const auto& [device, readings] : log.readings) {
        double reached = -std::numeric_limits<double>::infinity();
        for (std::size_t at = 0; at < readings.size(); ++at) {
            if ((readings[at].throttle >> bit & 1U) == 0) continue;
            if (readings[at].seconds > reached + pixel) {
                series.boxes.push_back(
                    {{{readings[at].seconds}, laneBand(lane)},
                     fmt::format("{}: clock held down by {}", device, throttleNames.at(bit))});
            }
            reached = readings[std::min(at + 1, readings.size() - 1)].seconds;
            series.boxes.back().area.x.high = reached;
        }
    }
    return series;
}

Figure configurationLanes(const PowerLog& log, const Dataset& data, const Scale& span,
                          double pixel) {
    Figure figure;
    std::vector<std::string>& lanes = figure.y.categories;
    Series others{"Configuration", Series::Shape::Area, Tone::Plain};
    Series selected{"Selected", Series::Shape::Area, Tone::Best};
    for (const auto& [device, readings] : log.readings) {
        double reached = -std::numeric_limits<double>::infinity();
        for (const auto& [time, row] : visitsOf(log, data.table, device)) {
            if (!overlap(time, span) || data.hidden.contains(row)) continue;
            const bool isSelected = data.selection.contains(row);
            if (!isSelected && time.high < reached + pixel) continue;
            reached = time.high;
            (isSelected ? selected : others)
                .boxes.push_back({{time, laneBand(lanes.size())},
                                  describeRow(data.table, row),
                                  fmt::format("#{}", row + 1)});
        }
        lanes.push_back(device);
    }
    figure.series = {std::move(others), std::move(selected)};
    for (const std::size_t bit : throttlesSeen(log)) {
        figure.series.push_back(throttleBoxes(log, bit, lanes.size(), pixel));
        figure.series.back().name = "Throttled";
        lanes.emplace_back(throttleNames.at(bit));
    }
    figure.region = {span, categoryScale(lanes.size())};
    return figure;
}

/// The parts of a curve that belong to the selected results, on top of it.
void markSelected(Series& selected, std::span<const Mark> curve, std::span<const Visit> visits,
                  const RowSet& selection) {
    for (const auto& [time, row] : visits) {
        if (!selection.contains(row)) continue;
        auto mark = std::ranges::lower_bound(curve, time.low, {}, &Mark::x);
        if (mark != curve.begin()) --mark;
        for (; curve.end() - mark > 1 && mark->x < time.high; ++mark) {
            const Mark& next = *(mark + 1);
            const Mark corner{std::min(next.x, time.high), mark->y};
            selected.segments.push_back({{std::max(mark->x, time.low), mark->y}, corner});
            if (next.x < time.high) selected.segments.push_back({corner, next});
        }
    }
}

Figure gaugeFigure(const PowerLog& log, const Dataset& data, const Scale& span, int pixels,
                   Axis axis, std::initializer_list<Gauge> gauges) {
    constexpr std::array tones{Tone::Plain, Tone::Third, Tone::Second, Tone::Fourth, Tone::Fifth};
    Figure figure{.y = std::move(axis)};
    Series selected{.tone = Tone::Best};
    Extent values;
    for (const auto& [device, readings] : log.readings) {
        const std::vector<Visit> visits = visitsOf(log, data.table, device);
        for (const Gauge& gauge : gauges) {
            std::vector<Mark> curve;
            for (const Reading& reading : readings) {
                if (std::isfinite(reading.*gauge.value))
                    curve.push_back({reading.seconds, reading.*gauge.value});
            }
            if (curve.empty()) continue;
            curve = thinnedCurve(curve, span, pixels);
            for (const Mark& mark : curve) values.add(mark.y);
            markSelected(selected, curve, visits, data.selection);
            const std::string name = gauge.name + (log.readings.size() > 1 ? " " + device : "");
            figure.series.push_back({std::string(trimmed(name)), Series::Shape::Steps,
                                     tones.at(figure.series.size() % tones.size()),
                                     std::move(curve)});
        }
    }
    if (!figure.series.empty()) figure.series.push_back(std::move(selected));
    figure.region = {span, values.scale(false)};
    return figure;
}

std::vector<std::vector<Field>> readingsSheet(const PowerLog& log, const ResultTable& table,
                                              const Scale& span) {
    std::vector<std::vector<Field>> sheet{{"device", "time (s)", "power (W)", "clock (MHz)",
                                           "memory clock (MHz)", "temperature (°C)", "throttled by",
                                           "result"}};
    for (const auto& [device, readings] : log.readings) {
        const std::vector<Visit> visits = visitsOf(log, table, device);
        auto visit = visits.begin();
        for (const Reading& reading : readings) {
            if (!span.contains(reading.seconds)) continue;
            while (visit != visits.end() && visit->span.high < reading.seconds) ++visit;
            const bool isBusy = visit != visits.end() && visit->span.contains(reading.seconds);
            std::vector<std::string> reasons;
            for (std::size_t bit = 0; bit < throttleNames.size(); ++bit) {
                if ((reading.throttle >> bit & 1U) != 0)
                    reasons.emplace_back(throttleNames.at(bit));
            }
            sheet.push_back({device, reading.seconds, reading.watts, reading.clockMhz,
                             reading.memoryClockMhz, reading.celsius, join(reasons, ", "),
                             isBusy ? std::to_string(visit->row + 1) : ""});
        }
    }
    return sheet;
}

}  // namespace

PowerLog readPowerLog(const std::filesystem::path& database, const Run& run) {
    const Store store(database);
    PowerLog log{store.readings(run)};
    if (log.readings.empty()) return log;
    log.activities = store.activities(run);
    std::erase_if(log.activities, [](const Activity& activity) { return activity.result == 0; });
    std::ranges::sort(log.activities, {}, &Activity::start);
    return log;
}

std::vector<Figure> powerFigures(const PowerLog& log, const Dataset& data,
                                 const Viewport& viewport) {
    if (log.readings.empty()) {
        return {{.emptyText = data.table.empty()
                                  ? "Power, clocks and temperature appear here as a run goes on."
                                  : "This run has no readings: it was imported, its device has no "
                                    "sensors that Hone "
                                    "could read, or all its results were reused."}};
    }
    Scale span{0, 1e-3};
    for (const auto& [device, readings] : log.readings) {
        if (!readings.empty()) span.high = std::max(span.high, readings.back().seconds);
    }
    for (const Activity& activity : log.activities)
        span.high = std::max(span.high, activity.start + activity.seconds);
    if (viewport.zoom) span = viewport.zoom->x;

    std::vector<Figure> figures{
        configurationLanes(log, data, span, (span.high - span.low) / viewport.width)};
    const auto add = [&](Axis axis, std::initializer_list<Gauge> gauges) {
        Figure figure = gaugeFigure(log, data, span, viewport.width, std::move(axis), gauges);
        if (!figure.series.empty()) figures.push_back(std::move(figure));
    };
    add({"Power", "W"}, {{"", &Reading::watts}});
    add({"Clock", "MHz"}, {{"Core", &Reading::clockMhz}, {"Memory", &Reading::memoryClockMhz}});
    add({"Temp.", "°C"}, {{"", &Reading::celsius}});
    for (Figure& figure : figures) figure.x = axisOf(arrivalColumn());
    if (viewport.exact) figures.front().sheet = readingsSheet(log, data.table, span);
    return figures;
}

std::optional<Row> resultAtTime(const PowerLog& log, const ResultTable& table, double seconds,
                                std::string_view device) {
    for (const Activity& activity : log.activities) {
        if ((device.empty() || activity.worker == device) && seconds >= activity.start &&
            seconds <= activity.start + activity.seconds)
            return table.find(activity.result);
    }
    return std::nullopt;
}

std::string deviceOfLane(const PowerLog& log, double lane) {
    const long at = std::lround(lane);
    return at >= 0 && at < std::ssize(log.readings) ? std::next(log.readings.begin(), at)->first
                                                    : "";
}

}  // namespace hone
