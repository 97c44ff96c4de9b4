#include "core/analysis/column.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace hone {
namespace {

template <class Function>
std::vector<double> eachRow(const ResultTable& table, Function number) {
    std::vector<double> numbers(table.size());
    for (Row row = 0; row < table.size(); ++row) numbers[row] = static_cast<double>(number(row));
    return numbers;
}

std::vector<double> parameterNumbers(const ResultTable& table, std::size_t parameter) {
    const std::vector<Value>& values = table.run().parameters[parameter].values;
    const bool numeric = std::ranges::all_of(values, &Value::isNumber);
    std::vector<double> byChoice(values.size());
    for (std::size_t choice = 0; choice < values.size(); ++choice) {
        byChoice[choice] = numeric ? values[choice].number() : static_cast<double>(choice);
    }
    return eachRow(table, [&](Row row) { return byChoice[table.choice(row, parameter)]; });
}

/// NaN without operations, which have no place on a logarithmic axis.
double intensityOf(const ResultTable& table, Row row) {
    const double intensity =
        table.metric(row, metric::Throughput) / table.metric(row, metric::Bandwidth);
    return intensity > 0 ? intensity : NAN;
}

std::string remarksOf(ResultTable::Outcome outcome) {
    std::vector<std::string> remarks;
    if (outcome.impossible) remarks.emplace_back("impossibly fast");
    if (outcome.overLimit) remarks.emplace_back("breaks a limit");
    if (outcome.throttled) remarks.emplace_back("throttled");
    if (outcome.reused) remarks.emplace_back("reused");
    return join(remarks, ", ");
}

}  // namespace

Column orderColumn() {
    return {.kind = Column::Kind::Order, .label = "#"};
}

Column arrivalColumn() {
    return {.kind = Column::Kind::Arrival, .label = "Time into the run", .unit = "s"};
}

Column intensityColumn() {
    return {.kind = Column::Kind::Intensity, .label = "Arithmetic intensity", .unit = "FLOP/B"};
}

Column parameterColumn(const Run& run, std::size_t parameter) {
    return {Column::Kind::Parameter, parameter, run.parameters.at(parameter).name};
}

Column metricColumn(const Run& run, std::size_t metric) {
    const Metric& defined = run.metrics.at(metric);
    return {Column::Kind::Metric, metric, defined.label, defined.unit, defined.better};
}

Column objectiveColumn(const Run& run) {
    return metricColumn(run, run.objective);
}

std::vector<Column> tableColumns(const Run& run) {
    std::vector<Column> columns{orderColumn(),
                                {.kind = Column::Kind::Status, .label = "Status"},
                                objectiveColumn(run),
                                {.kind = Column::Kind::Change,
                                 .label = "vs Baseline",
                                 .better = objectiveColumn(run).better}};
    for (std::size_t parameter = 0; parameter < run.parameters.size(); ++parameter) {
        columns.push_back(parameterColumn(run, parameter));
    }
    for (std::size_t metric = 0; metric < run.metrics.size(); ++metric) {
        if (metric != run.objective) columns.push_back(metricColumn(run, metric));
        if (metric == metric::Occupancy) {
            columns.push_back({.kind = Column::Kind::Limiter, .label = "Limited by"});
        }
    }
    columns.push_back(
        {.kind = Column::Kind::Remarks, .label = "Remarks", .better = Better::Higher});
    return columns;
}

bool hasValues(const ResultTable& table, const Column& column) {
    if (column.kind == Column::Kind::Limiter) return table.hasMetric(metric::Occupancy);
    return column.kind != Column::Kind::Metric || table.hasMetric(column.index);
}

std::vector<double> numbersOf(const ResultTable& table, const Column& column) {
    switch (column.kind) {
    case Column::Kind::Order:
        return eachRow(table, [](Row row) { return row + 1; });
    case Column::Kind::Arrival:
        return eachRow(table, [&](Row row) { return table.arrived(row); });
    case Column::Kind::Status:
        return eachRow(table, [&](Row row) { return table.outcome(row).status; });
    case Column::Kind::Parameter:
        return parameterNumbers(table, column.index);
    case Column::Kind::Metric:
        return eachRow(table, [&](Row row) { return table.metric(row, column.index); });
    case Column::Kind::Limiter:
        return eachRow(table, [&](Row row) { return table.outcome(row).limiter; });
    case Column::Kind::Intensity:
        return eachRow(table, [&](Row row) { return intensityOf(table, row); });
    case Column::Kind::Change:
        return eachRow(table, [](Row) { return NAN; });
    case Column::Kind::Remarks:
        return eachRow(table, [&](Row row) {
            const ResultTable::Outcome outcome = table.outcome(row);
            return (outcome.impossible ? 8 : 0) + (outcome.overLimit ? 4 : 0) +
                   (outcome.throttled ? 2 : 0) + (outcome.reused ? 1 : 0);
        });
    }
    return {};
}

std::string textOf(const ResultTable& table, const Column& column, Row row) {
    switch (column.kind) {
    case Column::Kind::Order:
        return std::to_string(row + 1);
    case Column::Kind::Arrival:
        return formatDuration(Seconds(table.arrived(row)));
    case Column::Kind::Status:
        return std::string(table.outcome(row).overLimit ? "over limit"
                                                        : nameOf(table.outcome(row).status));
    case Column::Kind::Parameter:
        return table.run().parameters[column.index].values[table.choice(row, column.index)].text();
    case Column::Kind::Metric:
        return formatQuantity(table.metric(row, column.index), column.unit);
    case Column::Kind::Limiter:
        return std::string(nameOf(table.outcome(row).limiter));
    case Column::Kind::Intensity:
        return formatQuantity(intensityOf(table, row), column.unit);
    case Column::Kind::Change:
        return {};
    case Column::Kind::Remarks:
        return remarksOf(table.outcome(row));
    }
    return {};
}

std::string describeRow(const ResultTable& table, Row row) {
    const Run& run = table.run();
    const ResultTable::Outcome outcome = table.outcome(row);
    std::string text = fmt::format("#{}: ", row + 1);
    text += outcome.status == Status::Ok ? textOf(table, objectiveColumn(run), row)
                                         : nameOf(outcome.status);
    if (const std::string remarks = remarksOf(outcome); !remarks.empty()) {
        text += fmt::format(" ({})", remarks);
    }
    for (std::size_t parameter = 0; parameter < run.parameters.size(); ++parameter) {
        const Column column = parameterColumn(run, parameter);
        text += fmt::format("\n{} = {}", column.label, textOf(table, column, row));
    }
    return text;
}

std::string formatQuantity(double value, std::string_view unit) {
    if (std::isnan(value)) return {};
    const double size = std::abs(value);
    const bool ordinary = size < 1e15;
    if (unit == "ms" && ordinary && value >= 0) return formatMilliseconds(value);
    if (unit == "B" && ordinary && value >= 0) return formatBytes(std::llround(value));
    const bool whole = ordinary && (size >= 1000 || value == std::round(value));
    const std::string number = whole ? fmt::format("{:.0f}", value) : fmt::format("{:#.4g}", value);
    return unit.empty() ? number : fmt::format("{} {}", number, unit);
}

}  // namespace hone
