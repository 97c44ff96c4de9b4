#include "core/analysis/device_comparison.h"

#include <fmt/core.h>

#include <map>

#include "core/analysis/baseline.h"
#include "core/analysis/history.h"
#include "core/analysis/winner.h"
#include "core/store/store.h"

namespace hone {

std::vector<DeviceStanding> compareDevices(const Dataset& shown) {
    const Run& own = shown.table.run();
    if (shown.table.empty()) return {};
    // A database from several machines may use one id for different devices.
    using Device = std::pair<std::string, std::string>;
    std::map<Device, Run> chosen;
    const Store store(shown.database);
    for (const Run& run : store.runs()) {
        if (run.kernel != own.kernel || !canCompare(own, run) || store.resultCount(run) == 0)
            continue;
        Run& kept = chosen.try_emplace({run.device, run.deviceName}, run).first->second;
        if (run.label == own.label || kept.label != own.label) kept = run;
    }
    chosen[{own.device, own.deviceName}] = own;

    std::vector<DeviceStanding> standings;
    for (const auto& [device, run] : chosen) {
        const ResultTable table =
            run.uuid == own.uuid ? shown.table : loadResults(shown.database, run);
        standings.push_back({table, winnerOf(shown.database, table)});
    }
    return standings;
}

std::string describeWinnerOn(const DeviceStanding& own, const DeviceStanding& other) {
    if (!own.winner) return {};
    const ResultTable& table = other.table;
    const std::optional<Row> row = matchingRow(own.table, *own.winner, table);
    if (!row) return "not measured";
    if (!other.winner || std::isnan(table.cost(*row)))
        return textOf(table, {Column::Kind::Status}, *row);
    return fmt::format(
        "{} ({})", textOf(table, objectiveColumn(table.run()), *row),
        row == other.winner
            ? "best"
            : formatChange(changeOf(table.objective(*row), table.objective(*other.winner))));
}

}  // namespace hone
