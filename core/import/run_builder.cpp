#include "core/import/run_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/cpp_text.h"
#include "core/exchange/tuner_terms.h"
#include "core/measure/direction.h"
#include "core/measure/statistics.h"
#include "core/project/names.h"
#include "core/search/history.h"

namespace hone {
namespace {

constexpr std::uint32_t unsetPosition = UINT32_MAX;
constexpr std::size_t mostImportedColumns = 1000;
/// Results times parameters and metrics, which take up to 8 bytes each.
constexpr std::size_t mostImportedCells = 100'000'000;

/// Kernel Tuner's observers put their own name in front: nvml_energy, ps_power.
const MetricAlias* aliasNamed(std::string_view name) {
    for (const std::string_view quantity : {"_energy", "_power"}) {
        if (name.ends_with(quantity)) name = quantity.substr(1);
    }
    const auto* found = std::ranges::find(metricAliases, name, &MetricAlias::name);
    return found != metricAliases.end() ? found : nullptr;
}

/// Nothing for a unit that cannot be converted.
std::optional<double> factorOf(const MetricAlias& alias, std::string_view unit) {
    if (unit.empty() || unit == alias.unit) return alias.factor;
    if (unit == builtinMetrics()[alias.metric].unit) return 1;
    return alias.unit == "ms" ? millisecondsIn(unit) : std::nullopt;
}

/// Kernel Tuner once wrote 1e20 for a failure.
bool isUsable(double value) {
    return std::abs(value) < 1e19;
}

/// It covers what every version of the readers will see alike, so that a file keeps its uuid.
std::string uuidOf(const Run& run, std::span<const Record> records) {
    std::string content =
        fmt::format("{}\n{}\n{}", run.kernel, run.deviceName, fmt::join(run.problemSize, " "));
    for (const Parameter& parameter : run.parameters)
        content += "\n" + parameter.name + Value{parameter.values}.literal();
    for (const Record& record : records) {
        const Result& result = record.result;
        fmt::format_to(std::back_inserter(content), "\n{} {} {}",
                       fmt::join(result.configuration, ","), result.metrics[metric::Time],
                       result.metrics[run.objective]);
    }
    return hashBytes(content).hex();
}

}  // namespace

std::optional<double> millisecondsIn(std::string_view unit) {
    static const std::map<std::string, double> units{
        {"s", 1e3},         {"seconds", 1e3},     {"ms", 1},    {"milliseconds", 1},
        {"miliseconds", 1}, {"us", 1e-3},         {"µs", 1e-3}, {"microseconds", 1e-3},
        {"ns", 1e-6},       {"nanoseconds", 1e-6}};
    const auto found = units.find(lowerCase(unit));
    return found != units.end() ? std::optional(found->second) : std::nullopt;
}

RunBuilder::RunBuilder()
    : m_run{.state = RunState::Finished, .strategy = "imported", .metrics = builtinMetrics()} {}

void RunBuilder::addParameter(std::string_view name) {
    if (!m_parameters.emplace(name, m_parameters.size()).second)
        throw InputError(fmt::format("the parameter '{:.100}' is listed twice", name));
    if (m_parameters.size() > mostImportedColumns)
        throw InputError(fmt::format("there are more than {} parameters", mostImportedColumns));
    m_run.parameters.push_back({std::string(name)});
    m_positions.emplace_back();
}

std::uint32_t RunBuilder::positionOf(std::size_t parameter, const Value& value) {
    std::vector<Value>& values = m_run.parameters[parameter].values;
    const auto [entry, added] = m_positions[parameter].try_emplace(value.text(), values.size());
    if (added) values.push_back(value);
    return entry->second;
}

void RunBuilder::declare(const std::string& name, const std::vector<Value>& values) {
    m_declared = true;
    addParameter(name);
    for (const Value& value : values) positionOf(m_parameters.size() - 1, value);
}

bool RunBuilder::isParameter(std::string_view name) const {
    return m_parameters.contains(name);
}

Record& RunBuilder::beginRow() {
    Record& record = m_records.emplace_back();
    record.result.configuration.assign(m_parameters.size(), unsetPosition);
    record.result.metrics.assign(m_run.metrics.size(), unknown);
    return record;
}

void RunBuilder::set(std::string_view parameter, const Value& value) {
    Configuration& configuration = m_records.back().result.configuration;
    auto found = m_parameters.find(parameter);
    if (found == m_parameters.end()) {
        if (m_declared || m_records.size() > 1)
            throw InputError(
                fmt::format("it has a parameter '{:.100}' that others lack", parameter));
        addParameter(parameter);
        configuration.push_back(unsetPosition);
        found = m_parameters.find(parameter);
    }
    configuration[found->second] = positionOf(found->second, value);
}

void RunBuilder::complete(std::size_t parameter, std::string_view text) {
    std::uint32_t& position = m_records.back().result.configuration[parameter];
    if (position != unsetPosition) return;
    const auto found = m_positions[parameter].find(std::string(text));
    if (found != m_positions[parameter].end()) position = found->second;
}

std::size_t RunBuilder::addMetric(std::string_view name, std::string_view unit) {
    if (m_columns.size() >= mostImportedColumns)
        throw InputError(fmt::format("there are more than {} measurements", mostImportedColumns));
    Metric metric{std::string(name), std::string(name), std::string(unit)};
    if (name.find("__") != std::string_view::npos) metric = counterMetric(metric.name);
    metric.better = impliedDirection(metric).value_or(metric.better);
    metric.name = identifierFrom(fmt::to_string(fmt::join(split(name, '/'), "_per_")));
    while (isParameter(metric.name) ||
           std::ranges::count(m_run.metrics, metric.name, &Metric::name) > 0)
        metric.name += '_';
    m_run.metrics.push_back(std::move(metric));
    return m_run.metrics.size() - 1;
}

RunBuilder::Column RunBuilder::addColumn(std::string_view name, std::string_view unit) {
    std::optional<Column> builtin;
    const auto own = std::ranges::find(builtinMetrics(), name, &Metric::name);
    if (own != builtinMetrics().end()) builtin = {std::size_t(own - builtinMetrics().begin())};
    if (const MetricAlias* alias = aliasNamed(name)) {
        if (const auto factor = factorOf(*alias, unit)) builtin = {alias->metric, *factor};
        if (unit.empty()) unit = alias->unit;
    }
    // Of two energy sensors, the second gets a metric of its own.
    const bool free = builtin && std::ranges::none_of(m_columns, [&](const auto& column) {
                          return column.second.metric == builtin->metric;
                      });
    return free ? *builtin : Column{addMetric(name, unit)};
}

void RunBuilder::measure(std::string_view name, double value, std::string_view unit) {
    auto found = m_columns.find(name);
    if (found == m_columns.end()) found = m_columns.emplace(name, addColumn(name, unit)).first;
    std::vector<double>& metrics = m_records.back().result.metrics;
    metrics.resize(m_run.metrics.size(), unknown);
    metrics[found->second.metric] = value * found->second.factor;
}

void RunBuilder::fail(Status status, std::string_view message) {
    m_records.back().result.status = status;
    m_records.back().detail.message = message;
}

void RunBuilder::breakConstraint(std::string_view message) {
    m_records.back().result.overLimit = true;
    m_records.back().detail.message = message;
}

void RunBuilder::endRow(double overhead) {
    if (m_records.size() * (m_parameters.size() + m_run.metrics.size()) > mostImportedCells) {
        throw InputError(fmt::format("the results have more than {} parameters and metrics in all",
                                     mostImportedCells));
    }
    Result& result = m_records.back().result;
    const auto unset = std::ranges::find(result.configuration, unsetPosition);
    if (unset != result.configuration.end()) {
        throw InputError(fmt::format("it has no value for '{:.100}'",
                                     m_run.parameters[unset - result.configuration.begin()].name));
    }
    for (const double spent : {overhead, result.metrics[metric::CompileTime]}) {
        if (spent > 0 && isUsable(spent)) m_run.seconds += spent / 1e3;
    }
    result.arrived = m_run.seconds;
}

void RunBuilder::chooseObjectives(std::vector<std::string>& notes) {
    std::vector<std::size_t> chosen;
    for (const std::string& name : objectives) {
        if (const auto found = m_columns.find(name); found != m_columns.end()) {
            chosen.push_back(found->second.metric);
        } else if (name != "time") {
            notes.push_back(fmt::format("No result has the objective '{}'.", name));
        }
    }
    if (chosen.empty()) return;
    m_run.objective = chosen.front();
    m_run.otherObjectives.assign(chosen.begin() + 1, chosen.end());
}

void RunBuilder::applyNames(const ImportOptions& options) {
    if (!options.kernel.empty()) m_run.kernel = options.kernel;
    if (!options.deviceName.empty()) m_run.deviceName = options.deviceName;
    if (!options.problemSize.empty()) m_run.problemSize = options.problemSize;
    const auto lookUp = [](const auto& table, const std::string& name, std::string_view what) {
        if (const auto found = table.find(name); found != table.end()) return found->second;
        Names names;
        for (const auto& entry : table) names.push_back(entry.first);
        throw InputError(fmt::format("it has no {} '{}'{}", what, name, suggestion(name, names)));
    };
    for (const std::string& name : options.higherIsBetter)
        m_run.metrics[lookUp(m_columns, name, "measurement").metric].better = Better::Higher;
    for (const std::string& name : options.changesProblem)
        m_run.parameters[lookUp(m_parameters, name, "parameter")].changesProblem = true;
}

void RunBuilder::settle(Record& record) const {
    Result& result = record.result;
    std::vector<double>& metrics = result.metrics;
    std::vector<float>& samples = record.detail.samples;
    metrics.resize(m_run.metrics.size(), unknown);
    const double time = metrics[metric::Time];
    const bool measured =
        std::isnan(time) ? isUsable(metrics[m_run.objective]) : time > 0 && isUsable(time);
    if (result.status == Status::Ok && !measured) {
        result.status = Status::LaunchError;
        if (record.detail.message.empty()) record.detail.message = "it has no usable time";
    }
    if (result.status != Status::Ok) {
        // Only what the compiler says still holds.
        const std::vector<double> given =
            std::exchange(metrics, std::vector(metrics.size(), unknown));
        for (const metric::Index kept : {metric::CompileTime, metric::Registers, metric::SpillBytes,
                                         metric::SharedBytes, metric::MaxBlockSize})
            metrics[kept] = given[kept];
        result.overLimit = false;
        samples.clear();
    } else if (!samples.empty()) {
        metrics[metric::Samples] = static_cast<double>(samples.size());
        if (std::isnan(metrics[metric::TimeError]))
            metrics[metric::TimeError] = estimate(samples).error;
    }
}

/// Searches take neighbouring positions for neighbouring values.
void RunBuilder::sortValues() {
    for (std::size_t at = 0; at < m_run.parameters.size(); ++at) {
        std::vector<Value>& values = m_run.parameters[at].values;
        if (!std::ranges::all_of(values, &Value::isNumber)) continue;
        std::ranges::stable_sort(values, {}, &Value::number);
        std::vector<std::uint32_t> moved(values.size());
        for (std::uint32_t to = 0; to < values.size(); ++to)
            moved[m_positions[at].at(values[to].text())] = to;
        for (Record& record : m_records)
            record.result.configuration[at] = moved[record.result.configuration[at]];
    }
}

void RunBuilder::dropRepeats(std::vector<std::string>& notes) {
    std::unordered_map<Configuration, std::size_t, search::ConfigurationHash> places;
    for (std::size_t at = 0; at < m_records.size(); ++at) {
        Record& record = m_records[at];
        const auto [place, added] = places.try_emplace(record.result.configuration, places.size());
        if (place->second == at) continue;
        Record& kept = m_records[place->second];
        if (!added) {
            if (costOf(m_run, record.result).value_or(INFINITY) >=
                costOf(m_run, kept.result).value_or(INFINITY))
                continue;
            record.result.arrived = kept.result.arrived;
        }
        kept = std::move(record);
    }
    if (places.size() == m_records.size()) return;
    notes.push_back(
        fmt::format("Its {} results are of {} configurations; the best result of each counts.",
                    m_records.size(), places.size()));
    m_records.resize(places.size());
}

ImportedRun RunBuilder::finish(const ImportOptions& options, std::vector<std::string>& notes) {
    if (m_records.empty()) throw InputError("it holds no results");
    m_run.started = started;
    chooseObjectives(notes);
    for (Record& record : m_records) settle(record);
    if (!m_declared) sortValues();
    applyNames(description);
    m_run.uuid = uuidOf(m_run, m_records);
    // Runs with equal commands resume each other, and only one of them serves as a prior.
    m_run.command = "import " + m_run.uuid;
    applyNames(options);
    dropRepeats(notes);

    if (std::ranges::none_of(m_records, [&](const Record& record) {
            return costOf(m_run, record.result).has_value();
        }))
        notes.emplace_back("No result can win: each has failed, or its time is not a number.");
    const Metric& objective = m_run.metrics[m_run.objective];
    if (m_run.objective >= metric::BuiltinCount && objective.better == Better::Lower &&
        !impliedDirection(objective)) {
        notes.push_back(
            fmt::format("The objective '{}' is taken to be better lower; to say otherwise, import "
                        "it again and maximize that.",
                        objective.label));
    }
    return {std::move(m_run), std::move(m_records)};
}

}  // namespace hone
