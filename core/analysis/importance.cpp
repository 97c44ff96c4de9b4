#include "core/analysis/importance.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/levels.h"
#include "core/analysis/ordering.h"

namespace hone {
namespace {

/// The objectives of the rows that count, as differences from their mean.
struct Deviations {
    std::vector<Row> rows;
    std::vector<double> values;
    double squares = 0;
};

Deviations deviationsOf(const Dataset& data) {
    Deviations found;
    const std::vector<double> objectives = objectivesOf(data);
    const bool positive = std::ranges::none_of(objectives, [](double value) { return value <= 0; });
    double sum = 0;
    for (Row row = 0; row < objectives.size(); ++row) {
        if (std::isnan(objectives[row])) continue;
        found.rows.push_back(row);
        sum += found.values.emplace_back(positive ? std::log(objectives[row]) : objectives[row]);
    }
    for (double& value : found.values) {
        value -= sum / static_cast<double>(found.values.size());
        found.squares += value * value;
    }
    return found;
}

double explainedShare(const Deviations& deviations, const Levels& levels,
                      const ResultTable& table) {
    std::vector<double> sums(levels.size());
    std::vector<double> counts(levels.size());
    for (std::size_t at = 0; at < deviations.rows.size(); ++at) {
        const std::uint32_t level = levels.of(table, deviations.rows[at]);
        sums[level] += deviations.values[at];
        ++counts[level];
    }
    double between = 0;
    double groups = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (counts[level] == 0) continue;
        between += sums[level] * sums[level] / counts[level];
        ++groups;
    }
    const double freedom = static_cast<double>(deviations.rows.size()) - groups;
    if (freedom <= 0 || deviations.squares == 0) return 0;
    const double byChance = (groups - 1) * (deviations.squares - between) / freedom;
    return std::clamp((between - byChance) / deviations.squares, 0.0, 1.0);
}

}  // namespace

std::vector<Importance> importances(const Dataset& data) {
    const Run& run = data.table.run();
    const Deviations deviations = deviationsOf(data);
    std::vector<Importance> shares;
    for (const Column& parameter : varyingParameters(run)) {
        shares.push_back({parameter.index,
                          explainedShare(deviations, Levels(run, parameter.index), data.table)});
    }
    std::ranges::stable_sort(shares, std::greater(), &Importance::share);
    return shares;
}

Figure importanceFigure(const Dataset& data, const Viewport& /*viewport*/) {
    constexpr std::size_t fewest = 8;
    const std::size_t results = leaders(data, fewest).size();
    if (results == 0) return figureOfNothing(data);
    if (results < fewest) {
        return {.emptyText = fmt::format("This needs at least {} correct results.", fewest)};
    }
    const std::vector<Importance> shares = importances(data);
    const Run& run = data.table.run();

    Figure figure{.x = {"Variance explained by the parameter alone", "%"}};
    figure.sheet = {{"parameter", headingOf(figure.x)}};
    Series bars{.shape = Series::Shape::Area};
    double longest = 1;
    figure.y.categories.resize(shares.size());
    std::size_t line = shares.size();
    for (const auto& [parameter, share] : shares) {
        const std::string& name = figure.y.categories[--line] = run.parameters[parameter].name;
        const auto y = static_cast<double>(line);
        const double percent = 100 * share;
        longest = std::max(longest, percent);
        bars.boxes.push_back({{{0, percent}, {y - 0.35, y + 0.35}},
                              fmt::format("{} explains {:.1f}%", name, percent)});
        bars.labels.push_back({{percent, y}, fmt::format("{:.1f}%", percent)});
        figure.sheet.push_back({name, percent});
    }
    figure.series.push_back(std::move(bars));
    if (data.baseline) {
        Series& earlier = figure.series.emplace_back(baselineSeries(Series::Shape::Dots));
        const std::vector<std::string>& names = figure.y.categories;
        for (const auto& [parameter, share] : importances(*data.baseline)) {
            const auto name =
                std::ranges::find(names, data.baseline->table.run().parameters[parameter].name);
            if (name == names.end()) continue;
            earlier.marks.push_back({100 * share, static_cast<double>(name - names.begin())});
            longest = std::max(longest, 100 * share);
            // The cross must not cover the bar's number. Bars go from the top.
            Mark& label = figure.series.front().labels[names.end() - name - 1].at;
            label.x = std::max(label.x, 100 * share + longest / 80);
        }
    }
    figure.region = {{0, longest * 1.15}, categoryScale(shares.size())};
    return figure;
}

}  // namespace hone
