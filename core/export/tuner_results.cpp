#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "core/exchange/json_values.h"
#include "core/exchange/tuner_terms.h"
#include "core/export/writers.h"

namespace hone {
namespace {

template <class... Values>
void append(std::string& text, fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
}

/// What a cache's row holds beside parameters and metrics.
std::set<std::string> cacheFields() {
    std::set<std::string> fields{"times", "timestamp", "__error__", "hone_status", "hone_message"};
    fields.insert(cacheOverheads.begin(), cacheOverheads.end());
    return fields;
}

/// The pieces of JSON that T4 and caches share. What recurs in rows is spelled only once.
class TunerRows {
public:
    struct Column {
        std::string name;
        std::string quotedName;
        std::string quotedUnit;
        double factor = 1;
    };

    TunerRows(const Store& store, const Run& run) : m_store(store), m_run(run) {
        std::set<std::string> taken = cacheFields();
        for (const Parameter& parameter : run.parameters) {
            taken.insert(parameter.name);
            std::vector<std::string>& members = m_members.emplace_back();
            for (const Value& value : parameter.values)
                members.push_back(jsonText(parameter.name) + ": " + jsonText(toJson(value)));
        }
        for (const Metric& metric : run.metrics) {
            const auto* alias =
                std::ranges::find(metricAliases, columns.size(), &MetricAlias::metric);
            const bool known = alias != metricAliases.end();
            std::string name = known ? std::string(alias->name) : metric.name;
            const bool keepsName =
                columns.size() == metric::Time || columns.size() == metric::CompileTime;
            while (!taken.insert(name).second && !keepsName) name.insert(0, "hone_");
            columns.push_back({name, jsonText(name),
                               jsonText(known ? std::string(alias->unit) : metric.unit),
                               known ? alias->factor : 1});
        }
        std::tm start{};
        strptime(run.started.c_str(), "%Y-%m-%dT%H:%M:%S", &start);
        m_start = timegm(&start);
    }

    /// With what Hone would otherwise not know on import.
    [[nodiscard]] Json description() const {
        Json json{{"device_name", m_run.deviceName}, {"kernel_name", m_run.kernel}};
        if (!m_run.problemSize.empty()) json["problem_size"] = m_run.problemSize;
        for (const Parameter& parameter : m_run.parameters) {
            if (parameter.changesProblem) json["hone_changes_problem"].push_back(parameter.name);
        }
        for (std::size_t at = metric::BuiltinCount; at < columns.size(); ++at) {
            if (m_run.metrics[at].better == Better::Higher)
                json["hone_higher_is_better"].push_back(columns[at].name);
        }
        return json;
    }

    [[nodiscard]] Json objectives() const {
        Json names = Json::array({columns[m_run.objective].name});
        for (const std::size_t other : m_run.otherObjectives) names.push_back(columns[other].name);
        return names;
    }

    /// `spell` appends a row to the text.
    void write(
        std::ostream& out,
        const std::function<void(const Result&, const ResultDetail&, std::string&)>& spell) const {
        std::string row;
        const char* separator = "\n";
        m_store.forEachResult(m_run, [&](const Result& result) {
            row = std::exchange(separator, ",\n");
            spell(result, m_store.detail(result.id), row);
            out << row;
        });
    }

    void appendConfiguration(std::string& row, const Result& result) const {
        for (std::size_t at = 0; at < m_members.size(); ++at)
            (row += at > 0 ? ", " : "") += m_members[at][result.configuration[at]];
    }

    /// Calls `visit` with each metric that the result has, bar those with a place of their own.
    template <class Visit>
    void forEachMeasurement(const Result& result, const Visit& visit) const {
        for (std::size_t at = 0; at < columns.size(); ++at) {
            if (std::isfinite(result.metrics[at]) && at != metric::CompileTime &&
                at != metric::Samples)
                visit(columns[at], result.metrics[at] / columns[at].factor);
        }
    }

    /// The last members of a row.
    void appendEnd(std::string& row, const Result& result, const ResultDetail& detail) const {
        if (result.status != Status::Ok) {
            append(row, R"(, "hone_status": "{}", "hone_message": {})", nameOf(result.status),
                   jsonText(detail.message));
        }
        append(row, R"(, "timestamp": "{:%Y-%m-%d %H:%M:%S}+00:00"}})",
               fmt::gmtime(m_start + static_cast<std::time_t>(
                                         std::clamp(std::fmax(result.arrived, 0), 0.0, 1e10))));
    }

    /// In the order of Run::metrics.
    std::vector<Column> columns;

private:
    const Store& m_store;
    const Run& m_run;
    std::vector<std::vector<std::string>> m_members;
    std::time_t m_start = 0;
};

double compileMilliseconds(const Result& result) {
    return std::fmax(result.metrics[metric::CompileTime], 0);
}

double sampledMilliseconds(const ResultDetail& detail) {
    return std::accumulate(detail.samples.begin(), detail.samples.end(), 0.0);
}

/// Kernel Tuner finds a row by this.
std::string cacheKey(const std::vector<std::vector<std::string>>& texts, const Result& result) {
    std::string key;
    for (std::size_t at = 0; at < texts.size(); ++at)
        (key += at > 0 ? "," : "") += texts[at][result.configuration[at]];
    return jsonText(key);
}

}  // namespace

void writeT4(const Store& store, const Run& run, std::ostream& out) {
    const TunerRows rows(store, run);
    Json metadata = rows.description();
    metadata["timeunit"] = "milliseconds";
    const std::string objectives = jsonText(rows.objectives());
    out << R"({"schema_version": "1.0.0", "metadata": )" << jsonText(metadata)
        << ", \"results\": [";
    rows.write(out, [&](const Result& result, const ResultDetail& detail, std::string& row) {
        row += "{\"configuration\": {";
        rows.appendConfiguration(row, result);
        // The schema and Kernel Tuner spell the first of the times differently.
        append(row,
               R"(}}, "times": {{"compilation_time": {0}, "compilation": {0}, "benchmark": {1}, )"
               R"("framework": 0, "search_algorithm": 0, "validation": 0, "runtimes": [{2}]}}, )",
               compileMilliseconds(result), sampledMilliseconds(detail),
               fmt::join(detail.samples, ", "));
        const bool ok = result.status == Status::Ok;
        append(row,
               R"("invalidity": "{}", "correctness": {:d}, "objectives": {}, "measurements": [)",
               ok && result.overLimit ? t4BrokenConstraint
                                      : t4Invalidities.at(static_cast<std::size_t>(result.status)),
               ok, objectives);
        const char* separator = "";
        rows.forEachMeasurement(result, [&](const TunerRows::Column& column, double value) {
            append(row, R"({}{{"name": {}, "value": {}, "unit": {}}})",
                   std::exchange(separator, ", "), column.quotedName, value, column.quotedUnit);
        });
        row += ']';
        rows.appendEnd(row, result, detail);
    });
    out << "\n]}\n";
}

void writeCache(const Store& store, const Run& run, std::ostream& out) {
    const TunerRows rows(store, run);
    Json header = rows.description();
    header["tune_params_keys"] = Json::array();
    header["tune_params"] = Json::object();
    std::vector<std::vector<std::string>> texts;
    for (const Parameter& parameter : run.parameters) {
        const std::string& name = parameter.name;
        if (name == "time" || name == "compile_time" || cacheFields().contains(name))
            throw InputError(fmt::format("in a cache, no parameter can be named '{}'", name));
        header["tune_params_keys"].push_back(name);
        header["tune_params"][name] = toJson(Value{parameter.values});
        std::vector<std::string>& values = texts.emplace_back();
        for (const Value& value : parameter.values) values.push_back(value.text());
    }
    header["objective"] =
        run.otherObjectives.empty() ? rows.objectives().front() : rows.objectives();
    std::string start = jsonText(header);
    start.back() = ',';
    out << start << "\n\"cache\": {";
    rows.write(out, [&](const Result& result, const ResultDetail& detail, std::string& row) {
        append(row, "{}: {{", cacheKey(texts, result));
        rows.appendConfiguration(row, result);
        append(row, R"({}"compile_time": {}, "verification_time": 0, "benchmark_time": {})",
               texts.empty() ? "" : ", ", compileMilliseconds(result), sampledMilliseconds(detail));
        if (result.status != Status::Ok) {
            // Older versions look for it in `time`.
            append(
                row, R"(, "time": "{0}", "__error__": "{0}")",
                result.status == Status::CompileError ? cacheCompileFailure : cacheRuntimeFailure);
        } else if (result.overLimit) {
            append(row, R"(, "__error__": "{}")", cacheBrokenConstraint);
        }
        rows.forEachMeasurement(result, [&](const TunerRows::Column& column, double value) {
            append(row, ", {}: {}", column.quotedName, value);
        });
        if (!detail.samples.empty())
            append(row, R"(, "times": [{}])", fmt::join(detail.samples, ", "));
        rows.appendEnd(row, result, detail);
    });
    // Kernel Tuner takes a cache with any other ending for one that is still open.
    out << "}\n}";
}

}  // namespace hone
