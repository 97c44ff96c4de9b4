#include "core/analysis/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/analysis/ordering.h"
#include "core/base/hash.h"

namespace hone {
namespace {

/// Digests the values of some parameters, whatever their positions in a run.
class ConfigurationKeys {
public:
    ConfigurationKeys(const ResultTable& table, const Run& other) : m_table(table) {
        const std::vector<Parameter>& parameters = table.run().parameters;
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            if (!sameColumn(parameterColumn(table.run(), index), table.run(), other)) continue;
            std::vector<std::uint64_t>& digests = m_digests.emplace_back(index, 0).second;
            for (const Value& value : parameters[index].values) {
                digests.push_back(hashBytes(parameters[index].name + "=" + value.literal()).low);
            }
        }
    }

    [[nodiscard]] std::uint64_t of(Row row) const {
        std::uint64_t key = 0;
        for (const auto& [index, digests] : m_digests) key ^= digests[m_table.choice(row, index)];
        return key;
    }

private:
    const ResultTable& m_table;
    std::vector<std::pair<std::size_t, std::vector<std::uint64_t>>> m_digests;
};

}  // namespace

bool canCompare(const Run& run, const Run& baseline) {
    return run.uuid != baseline.uuid &&
           sameColumn(objectiveColumn(run), run, baseline) == objectiveColumn(baseline);
}

std::optional<Column> sameColumn(const Column& column, const Run& from, const Run& in) {
    if (column.kind == Column::Kind::Parameter) {
        const auto found = std::ranges::find(in.parameters, column.label, &Parameter::name);
        if (found == in.parameters.end()) return std::nullopt;
        return parameterColumn(in, found - in.parameters.begin());
    }
    if (column.kind == Column::Kind::Metric) {
        const auto found =
            std::ranges::find(in.metrics, from.metrics[column.index].name, &Metric::name);
        if (found == in.metrics.end()) return std::nullopt;
        Column same = metricColumn(in, found - in.metrics.begin());
        same.rims = column.rims;
        return same;
    }
    return column;
}

std::vector<double> changesFromBaseline(const Dataset& data) {
    std::vector<double> changes(data.table.size(), NAN);
    if (!data.baseline) return changes;
    const ResultTable& baseline = data.baseline->table;

    std::unordered_map<std::uint64_t, std::optional<Row>> bestOfKey(baseline.size());
    const ConfigurationKeys theirs(baseline, data.table.run());
    for (Row row = 0; row < baseline.size(); ++row) {
        if (!std::isnan(baseline.cost(row))) keepBetter(baseline, bestOfKey[theirs.of(row)], row);
    }
    const ConfigurationKeys ours(data.table, baseline.run());
    for (Row row = 0; row < data.table.size(); ++row) {
        if (std::isnan(data.table.cost(row))) continue;
        if (const auto match = bestOfKey.find(ours.of(row)); match != bestOfKey.end()) {
            changes[row] = changeOf(data.table.objective(row), baseline.objective(*match->second));
        }
    }
    return changes;
}

std::optional<Row> matchingRow(const ResultTable& table, Row row, const ResultTable& in) {
    const std::uint64_t key = ConfigurationKeys(table, in.run()).of(row);
    const ConfigurationKeys theirs(in, table.run());
    std::optional<Row> best;
    std::optional<Row> failed;
    for (Row other = 0; other < in.size(); ++other) {
        if (theirs.of(other) != key) continue;
        if (std::isnan(in.cost(other))) {
            failed = other;
        } else {
            keepBetter(in, best, other);
        }
    }
    return best ? best : failed;
}

std::optional<Row> rowInBaseline(const Dataset& data, Row row) {
    if (!data.baseline) return std::nullopt;
    const std::optional<Row> match = matchingRow(data.table, row, data.baseline->table);
    return match && !std::isnan(data.baseline->table.cost(*match)) ? match : std::nullopt;
}

double changeOf(double value, double baseline) {
    return (value - baseline) / std::abs(baseline);
}

std::string formatChange(double change) {
    return std::isfinite(change) ? fmt::format("{:+.1f}%", 100 * change) : "";
}

}  // namespace hone
