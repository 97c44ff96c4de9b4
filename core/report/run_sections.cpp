#include <fmt/format.h>

#include "core/analysis/baseline.h"
#include "core/analysis/failures.h"
#include "core/analysis/importance.h"
#include "core/analysis/ordering.h"
#include "core/analysis/outcome.h"
#include "core/analysis/source_diff.h"
#include "core/analysis/winner.h"
#include "core/report/sections.h"
#include "core/store/store.h"

namespace hone {
namespace {

constexpr std::size_t mostResults = 20;
constexpr std::size_t mostFinalists = 200;
constexpr std::size_t mostCauses = 20;
constexpr std::size_t mostOfLog = std::size_t{8} << 10;
constexpr std::size_t mostOfSources = std::size_t{1} << 20;

Sheet::Cell intervalCell(const Estimate& time) {
    const double percent = 100 * time.error / time.value;
    return figureCell(std::isfinite(percent) ? fmt::format("± {:.1f}%", percent) : "");
}

std::string roleOf(const Finalist& finalist) {
    std::vector<std::string> roles;
    if (finalist.winner || finalist.tied) roles.emplace_back(finalist.winner ? "best" : "tied");
    if (finalist.isDefault) roles.emplace_back("default");
    return join(roles, ", ");
}

void addFinalRound(HtmlPage& page, const Run& run, std::span<const Finalist> finalists) {
    Sheet sheet{{"", "Objective", "Cold cache", "", "Warm cache", "", "Configuration"}};
    const Metric& objective = run.metrics[run.objective];
    sheet.headings[1] = objective.label;
    for (const Finalist& finalist : finalists.first(std::min(finalists.size(), mostFinalists))) {
        const double own =
            run.objective == metric::Time ? NAN : finalist.result.metrics[run.objective];
        sheet.lines.push_back({{roleOf(finalist)},
                               figureCell(formatQuantity(own, objective.unit)),
                               figureCell(formatQuantity(finalist.cold.value, "ms")),
                               intervalCell(finalist.cold),
                               figureCell(formatQuantity(finalist.warm.value, "ms")),
                               intervalCell(finalist.warm),
                               {describe(run.parameters, finalist.result.configuration)}});
    }
    page.heading("Final round");
    page.remark("The leaders were timed again in turn. Intervals are of 95%.");
    page.table(sheet);
    if (finalists.size() > mostFinalists)
        page.remark(fmt::format("And {} more.", finalists.size() - mostFinalists));
}

Result resultInRow(const ResultTable& table, Row row) {
    Result result{.id = table.id(row), .limiter = table.outcome(row).limiter};
    for (std::size_t at = 0; at < table.run().metrics.size(); ++at)
        result.metrics.push_back(table.metric(row, at));
    return result;
}

void addFiguresOfWinner(HtmlPage& page, const Run& run, const Result& winner,
                        const ResultDetail& detail) {
    HtmlPage::Facts figures;
    for (std::size_t at = 0; at < run.metrics.size(); ++at) {
        figures.emplace_back(run.metrics[at].label,
                             formatQuantity(winner.metrics[at], run.metrics[at].unit));
    }
    page.folded("All its figures", [&] { page.facts(figures); });
    if (detail.steps.empty()) return;
    Sheet steps{{"Step", "Launches", "Timed by itself"}};
    for (const StepTime& step : detail.steps) {
        steps.lines.push_back({{step.entry},
                               figureCell(std::to_string(step.launches)),
                               figureCell(formatMilliseconds(step.milliseconds))});
    }
    page.table(steps);
}

}  // namespace

void addWinner(HtmlPage& page, const Dataset& results) {
    const ResultTable& table = results.table;
    const Run& run = table.run();
    const Store store(results.database);
    const std::vector<Finalist> finalists = store.finalists(run);
    page.section(finalists.empty() ? "Best so far" : "Winner");
    const std::optional<Row> row = winnerOf(results.database, table);
    if (!row) {
        page.headline("No configuration can win", true);
        page.paragraph("None is both correct and within the project's limits.");
        return;
    }
    const Result winner = resultInRow(table, *row);
    const Metric& objective = run.metrics[run.objective];
    page.headline(fmt::format("{}: {}", objective.label,
                              formatQuantity(winner.metrics[run.objective], objective.unit)));
    const auto winners = std::ranges::count(finalists, true, &Finalist::winner);
    const auto fallback = std::ranges::find(finalists, true, &Finalist::isDefault);
    if (winners > 1) {
        page.paragraph(fmt::format(
            "Parameters change the problem, so there are {} winners. This is the first.", winners));
    } else if (fallback != finalists.end() && !fallback->winner && !fallback->tied) {
        page.paragraph(
            fmt::format("{:.2f} times as fast as the default configuration.",
                        fallback->result.metrics[metric::Time] / winner.metrics[metric::Time]));
    }
    if (table.outcome(*row).impossible)
        page.headline("This is impossibly fast for the bytes that the project declares.", true);
    if (table.outcome(*row).throttled) page.paragraph("The device was throttled meanwhile.");
    page.paragraph(describeChecking(run.checking));
    page.paragraph(formatResources(winner));
    page.code(formatDefines(table, *row), mostOfLog);
    addFiguresOfWinner(page, run, winner, store.detail(winner.id));
    if (!finalists.empty()) addFinalRound(page, run, finalists);
}

HtmlPage::Facts factsOfRun(const Run& run) {
    std::vector<std::string> constants;
    for (const auto& [name, value] : run.replacedConstants)
        constants.push_back(name + " = " + value.literal());
    return {{"Run", fmt::format("{} ({})", run.id, run.uuid)},
            {"Label", run.label},
            {"Notes", run.notes},
            {"Started", run.started},
            {"State", std::string(nameOf(run.state))},
            {"Device", fmt::format("{} ({})", run.deviceName, run.device)},
            {"Driver", run.driver},
            {"Compiler", run.compiler},
            {"Commit", run.gitCommit},
            {"Problem size", fmt::format("{}", fmt::join(run.problemSize, " × "))},
            {"Replaced constants", join(constants, ", ")},
            {"Strategy", fmt::format("{}, with seed {}", run.strategy, run.seed)}};
}

void addRunPlots(HtmlPage& page, const Dataset& results) {
    const std::vector<Importance> shares = importances(results);
    const auto nameAt = [&](std::size_t rank) {
        return results.table.run().parameters[shares[rank].parameter].name;
    };
    std::vector<HtmlPage::Shown> shown;
    for (const Plot& plot : plotsOfRun(results)) {
        if (plot.name == "effect") {
            if (!shares.empty()) shown.push_back({plot, {{"x", nameAt(0)}}});
        } else if (plot.name == "heat-map") {
            if (shares.size() > 1) shown.push_back({plot, {{"x", nameAt(0)}, {"y", nameAt(1)}}});
        } else {
            shown.push_back({plot});
        }
    }
    page.plots(shown, "Plots");
}

void addBestResults(HtmlPage& page, const Dataset& results) {
    const std::vector<Row> rows = leaders(results, mostResults);
    if (rows.empty()) return;
    const std::vector<double> changes =
        results.baseline ? changesFromBaseline(results) : std::vector<double>();
    Sheet sheet;
    sheet.lines.resize(rows.size());
    for (const Column& column : tableColumns(results.table.run())) {
        if (column.kind == Column::Kind::Status) continue;
        sheet.headings.push_back(column.label);
        const bool isChange = column.kind == Column::Kind::Change && results.baseline;
        for (std::size_t line = 0; line < rows.size(); ++line) {
            sheet.lines[line].push_back(
                figureCell(isChange ? formatChange(changes[rows[line]])
                                    : textOf(results.table, column, rows[line])));
        }
    }
    page.section("Best results");
    if (winnerOf(results.database, results.table) != rows.front() && results.hidden.empty())
        page.remark("The final round decides the winner, so other results can stand above it.");
    page.table(sheet);
}

void addFailures(HtmlPage& page, const Dataset& results) {
    const Store store(results.database);
    const Run& run = results.table.run();
    const std::vector<FailureGroup> groups = groupFailures(results, store.failures(run));
    if (groups.empty()) return;
    page.section("Failures");
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), mostCauses))) {
        const Row first = group.rows.front();
        page.heading(fmt::format("{} × {}", group.rows.size(), nameOf(group.status)));
        page.paragraph(std::string_view(group.message).substr(0, mostOfLog));
        page.remark(fmt::format("First in #{}: {}", first + 1,
                                describe(run.parameters, results.table.configuration(first))));
        const std::string log = store.detail(results.table.id(first)).log;
        if (!log.empty()) page.folded("Log", [&] { page.code(log, mostOfLog); });
    }
    if (groups.size() > mostCauses)
        page.remark(fmt::format("And {} rarer causes.", groups.size() - mostCauses));
}

void addSourceChanges(HtmlPage& page, const Dataset& results) {
    const auto filesOf = [](const Dataset& data) {
        return Store(data.database).files(data.table.run());
    };
    const std::string diff = sourceDiff(filesOf(*results.baseline), filesOf(results));
    if (diff.empty()) page.paragraph("The project and its sources are those of the baseline.");
    page.code(diff, mostOfSources);
}

void addSources(HtmlPage& page, std::span<const SourceFile> files) {
    if (files.empty()) return;
    page.section("Sources");
    std::size_t room = mostOfSources;
    for (const SourceFile& file : files) {
        page.folded(file.path, [&] { page.code(file.content, room); });
        room -= std::min(room, file.content.size());
    }
}

}  // namespace hone
