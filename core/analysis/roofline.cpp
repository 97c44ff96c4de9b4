#include "core/analysis/roofline.h"

#include <fmt/core.h>

#include "core/analysis/cloud.h"
#include "core/analysis/ordering.h"

namespace hone {
namespace {

/// Names, and thousands of millions a second; the highest first.
using NamedRates = std::vector<std::pair<std::string, double>>;

NamedRates knownOf(NamedRates perSecond) {
    std::erase_if(perSecond, [](const auto& rate) { return !(rate.second > 0); });
    for (auto& [name, rate] : perSecond) rate /= 1e9;
    std::ranges::sort(perSecond, std::greater(), &NamedRates::value_type::second);
    return perSecond;
}

Series roofLine(const Mark& from, const Mark& to) {
    return {"Ceilings", Series::Shape::Line, Tone::Muted, {from, to}};
}

/// Labels at `x`, where a rate of 1 has the height `unitHeight`. Rates that lie close share one.
void addLabels(Series& notes, const NamedRates& rates, std::string_view unit, double x,
               double unitHeight) {
    constexpr double closeRatio = 1.5;
    double labelled = INFINITY;
    for (const auto& [name, rate] : rates) {
        const std::string text = name + " " + formatQuantity(rate, unit);
        if (labelled < rate * closeRatio) {
            notes.labels.back().text += ", " + text;
        } else {
            notes.labels.push_back({{x, rate * unitHeight}, text});
            labelled = rate;
        }
    }
}

}  // namespace

std::vector<Series> roofsOf(const Ceilings& ceilings, std::span<const double> intensities) {
    const NamedRates bandwidths = knownOf(
        {{"memory", ceilings.memoryBytesPerSecond}, {"cache", ceilings.cacheBytesPerSecond}});
    const NamedRates rates = knownOf({{"float64", ceilings.float64Rate},
                                      {"float32", ceilings.float32Rate},
                                      {"float16", ceilings.float16Rate}});
    if (bandwidths.empty() || rates.empty()) return {};
    const double lastCorner = rates.front().second / bandwidths.back().second;
    Scale across{rates.back().second / bandwidths.front().second, lastCorner, true};
    for (const double intensity : intensities) {
        if (!std::isfinite(intensity)) continue;
        across.low = std::min(across.low, intensity);
        across.high = std::max(across.high, intensity);
    }
    // The labels stand on the left, clear of the results.
    across = {across.low / 16, across.high * 4, true};

    std::vector<Series> roofs;
    Series notes{.tone = Tone::Muted};
    const double top = rates.front().second;
    for (const auto& [name, bandwidth] : bandwidths)
        roofs.push_back(roofLine({across.low, across.low * bandwidth}, {top / bandwidth, top}));
    for (const auto& [name, rate] : rates) {
        const Mark corner{rate / bandwidths.front().second, rate};
        roofs.push_back(roofLine(corner, {across.high, rate}));
        notes.segments.push_back({{across.low, rate}, corner, 0.6F});
    }
    addLabels(notes, rates, "GFLOP/s", across.low, 1);
    addLabels(notes, bandwidths, "GB/s", across.low, across.low);
    roofs.push_back(std::move(notes));
    return roofs;
}

Figure rooflineFigure(const Dataset& data, const Viewport& viewport,
                      const std::optional<Ceilings>& ceilings) {
    const std::vector<Row> best = leaders(data, 1);
    if (best.empty()) return figureOfNothing(data);
    const Run& run = data.table.run();
    const std::vector<double> intensities = numbersOf(data.table, intensityColumn());
    if (Extent(intensities).empty())
        return {.emptyText = "A roofline needs the project's 'bytes' and 'flops', both above 0."};
    std::vector<Series> overlays = roofsOf(ceilings.value_or(Ceilings()), intensities);
    if (overlays.empty())
        return {.emptyText = fmt::format("The ceilings of {} are not known. Measure Ceilings finds "
                                         "those of a CUDA, HIP or OpenCL device.",
                                         run.deviceName)};
    if (const Row row = best.front(); std::isfinite(intensities[row])) {
        overlays.push_back({"Best",
                            Series::Shape::Dots,
                            Tone::Best,
                            {{intensities[row], data.table.metric(row, metric::Throughput), row}}});
    }
    if (data.baseline) {
        const std::vector<double> earlier = numbersOf(data.baseline->table, intensityColumn());
        for (const Row row : leaders(*data.baseline, 1)) {
            if (std::isfinite(earlier[row]))
                overlays.push_back(baselineSeries(
                    Series::Shape::Dots,
                    {{earlier[row], data.baseline->table.metric(row, metric::Throughput)}}));
        }
    }
    return cloudFigure(data, viewport, intensityColumn(), metricColumn(run, metric::Throughput),
                       std::move(overlays));
}

}  // namespace hone
