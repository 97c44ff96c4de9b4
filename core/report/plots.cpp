#include "core/report/plots.h"

#include <mutex>

#include "core/analysis/convergence.h"
#include "core/analysis/distribution.h"
#include "core/analysis/effect.h"
#include "core/analysis/error_plot.h"
#include "core/analysis/heat_map.h"
#include "core/analysis/importance.h"
#include "core/analysis/levels.h"
#include "core/analysis/parallel_coordinates.h"
#include "core/analysis/power_figures.h"
#include "core/analysis/profile_figures.h"
#include "core/analysis/roofline.h"
#include "core/analysis/run_ceilings.h"
#include "core/analysis/samples.h"
#include "core/analysis/scatter.h"
#include "core/analysis/suite_figures.h"
#include "core/analysis/timeline.h"
#include "core/analysis/winner.h"
#include "core/trace/timeline/run_timeline.h"
#include "core/trace/timeline/timeline_figure.h"

namespace hone {
namespace {

using Chosen = Plot::Chosen;

PlotChoice choiceOfColumns(std::string name, const Run& run, std::span<const Column> columns,
                           std::size_t suggested = 0) {
    PlotChoice choice{.name = std::move(name), .suggested = suggested};
    for (const Column& column : columns) {
        choice.values.push_back(column.kind == Column::Kind::Metric ? run.metrics[column.index].name
                                                                    : column.label);
    }
    return choice;
}

PlotChoice choiceOfResults(const SuiteReport* suite, std::string SuiteResult::*name) {
    return {"of", suite != nullptr ? namesIn(suite->run, name) : std::vector<std::string>()};
}

/// With no result selected, it is of the winner.
Figure samplesOfCurrentOrWinner(Dataset results, const Viewport& area) {
    if (!results.current) results.current = winnerOf(results.database, results.table);
    return results.current ? currentSamplesFigure(results, area) : figureOfNothing(results);
}

}  // namespace

std::vector<Column> metricsToPlot(const ResultTable& table) {
    const Run& run = table.run();
    std::vector<Column> columns;
    for (std::size_t index = 0; index < run.metrics.size(); ++index) {
        if (table.hasMetric(index)) columns.push_back(metricColumn(run, index));
    }
    std::ranges::stable_sort(columns, {}, [&](const Column& column) {
        if (column.index == run.objective) return 0;
        if (std::ranges::count(run.otherObjectives, column.index) > 0) return 1;
        if (column.index == metric::Energy || column.index >= metric::BuiltinCount) return 2;
        if (column.index == metric::Registers) return 3;
        return column.index == metric::CompileTime ? 4 : 5;
    });
    return columns;
}

std::vector<Plot> plotsOfRun(const Dataset& results) {
    const Run& run = results.table.run();
    const std::vector<Column> parameters = varyingParameters(run);
    const std::vector<Column> metrics = metricsToPlot(results.table);
    const std::vector<Column> errors = errorColumns(results.table);

    std::vector<Plot> plots;
    const auto add =
        [&](const char* name, const char* title, std::vector<PlotChoice> choices,
            const std::function<Figure(const Dataset&, const Viewport&, Chosen)>& make) {
            plots.push_back(
                {name, title, std::move(choices), [=](Chosen chosen, const Viewport& area) {
                     std::vector figures{make(results, area, chosen)};
                     nameBaseline(figures.front(), results);
                     return figures;
                 }});
        };
    const auto addPlain = [&](const char* name, const char* title, const FigureMaker& make) {
        add(name, title, {},
            [make](const Dataset& data, const Viewport& area, Chosen) { return make(data, area); });
    };

    add("convergence", "Convergence", {{"x", {"configurations", "time"}}},
        [](const Dataset& data, const Viewport& area, Chosen chosen) {
            return convergenceFigure(data, area, chosen[0] == 0 ? orderColumn() : arrivalColumn());
        });
    addPlain("distribution", "Distribution", distributionFigure);
    addPlain("importance", "Importance", importanceFigure);
    add("effect", "Effect", {choiceOfColumns("x", run, parameters)},
        [parameters](const Dataset& data, const Viewport&, Chosen chosen) {
            return effectFigure(data, parameters[chosen[0]].index);
        });
    add("heat-map", "Heat Map",
        {choiceOfColumns("x", run, parameters), choiceOfColumns("y", run, parameters, 1)},
        [parameters](const Dataset& data, const Viewport&, Chosen chosen) {
            return heatMapFigure(data, parameters[chosen[0]].index, parameters[chosen[1]].index);
        });
    addPlain("parallel-axes", "Parallel Axes", parallelCoordinatesFigure);
    add("scatter", "Scatter",
        {choiceOfColumns("x", run, metrics, 1), choiceOfColumns("y", run, metrics)},
        [metrics](const Dataset& data, const Viewport& area, Chosen chosen) {
            return scatterFigure(data, area, metrics[chosen[0]], metrics[chosen[1]]);
        });
    add("error", "Error", {choiceOfColumns("x", run, errors)},
        [errors](const Dataset& data, const Viewport& area, Chosen chosen) {
            return errorFigure(data, area, errors[chosen[0]]);
        });
    plots.back().withoutValues = "This run measured no errors.";
    addPlain("roofline", "Roofline", [](const Dataset& data, const Viewport& area) {
        return rooflineFigure(data, area, ceilingsOfRun(data.database, data.table.run()));
    });
    addPlain("samples", "Samples", samplesOfCurrentOrWinner);
    addPlain("timeline", "Timeline", runTimelineFigure);
    plots.push_back({"power", "Power", {}, [results](Chosen, const Viewport& area) {
                         return powerFigures(readPowerLog(results.database, results.table.run()),
                                             results, area);
                     }});
    plots.push_back(plotsOfTimeline([results] {
                        return timelineOfRun(results.database, results.table.run());
                    }).front());
    return plots;
}

std::vector<Plot> plotsOfSuite(const std::shared_ptr<const SuiteReport>& suite) {
    const PlotChoice devices = choiceOfResults(suite.get(), &SuiteResult::device);
    const PlotChoice kernels = choiceOfResults(suite.get(), &SuiteResult::kernel);
    const auto speedUp = [=](Chosen, const Viewport&) {
        return std::vector{speedUpFigure(*suite)};
    };
    const auto roofline = [=](Chosen chosen, const Viewport&) {
        return std::vector{suiteRooflineFigure(*suite, devices.values[chosen[0]])};
    };
    const auto scaling = [=](Chosen chosen, const Viewport&) {
        return std::vector{scalingFigure(*suite, kernels.values[chosen[0]],
                                         static_cast<ScalingMeasure>(chosen[1]))};
    };
    return {{"speed-up", "Speed-up", {}, speedUp},
            {"roofline", "Roofline", {devices}, roofline},
            {"scaling", "Scaling", {kernels, {"y", {"time", "bandwidth", "throughput"}}}, scaling}};
}

std::vector<Plot> plotsOfProfile(const std::shared_ptr<const ProfileStudy>& study) {
    const auto totals = [&](Figure (*make)(const ProfileStudy&)) {
        return [=](Chosen, const Viewport&) { return std::vector{make(*study)}; };
    };
    const auto waves = [=](Chosen, const Viewport& area) { return study->waves().figures(area); };
    return {{"stall-reasons", "Stall Reasons", {}, totals(reasonsFigure)},
            {"instruction-classes", "Instruction Classes", {}, totals(classesFigure)},
            {"waves", "Waves", {}, waves}};
}

std::vector<Plot> plotsOfTimeline(std::function<std::shared_ptr<const Timeline>()> open) {
    struct Opened {
        std::once_flag once;
        std::shared_ptr<const Timeline> timeline;
    };
    const auto timeline = [open = std::move(open), opened = std::make_shared<Opened>()] {
        std::call_once(opened->once, [&] { opened->timeline = open(); });
        return opened->timeline;
    };
    Plot plot{"trace", "Kernels and Copies"};
    plot.make = [timeline](Chosen, const Viewport& area) {
        return std::vector{traceFigure(*timeline(), area)};
    };
    plot.wholeHeight = [timeline] {
        constexpr int step = 100;
        Viewport area{.height = smallestPicture + step};
        while (area.height < largestPicture && lastFirstRow(*timeline(), area, {}) > 0)
            area.height += step;
        return area.height;
    };
    return {plot};
}

}  // namespace hone
