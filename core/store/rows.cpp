#include "core/store/rows.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/exchange/json_values.h"

namespace hone::sql {
namespace {

/// Appends the numbers of a JSON array such as "[1,null,2.5]"; false if it is none. This is the
/// inner loop of a scan.
template <class Number>
bool readNumbers(std::string_view text, std::vector<Number>& numbers) {
    if (text == "[]") return true;
    if (!text.starts_with('[') || !text.ends_with(']')) return false;
    const char* last = &text.back();
    for (const char* at = text.data(); at != last;) {
        while (*++at == ' ') {
        }
        Number number = std::numeric_limits<Number>::quiet_NaN();
        if (std::is_floating_point_v<Number> && std::string_view(at, last).starts_with("null")) {
            at += 4;
        } else if (const auto read = std::from_chars(at, last, number); read.ec == std::errc()) {
            at = read.ptr;
        } else {
            return false;
        }
        if (at != last && *at != ',') return false;
        numbers.push_back(number);
    }
    return true;
}

Json readJson(const Query& row, int column, Json::value_t type, std::string_view name) {
    // Values are copied and compared by recursion.
    constexpr int deepest = 100;
    const auto limitDepth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > deepest) row.damaged(fmt::format("a value of {} is nested too deeply", name));
        return true;
    };
    Json json = Json::parse(row.view(column), limitDepth, false);
    if (json.type() != type)
        row.damaged(fmt::format("a value of {} is no JSON {}", name, Json(type).type_name()));
    return json;
}

}  // namespace

Json readArray(const Query& row, int column, std::string_view name) {
    return readJson(row, column, Json::value_t::array, name);
}

Json readObject(const Query& row, int column, std::string_view name) {
    return readJson(row, column, Json::value_t::object, name);
}

const std::string& resultColumns() {
    static const std::string columns = [] {
        std::string text =
            "configuration, status, limiter, reused, throttled, impossible, over_limit, arrived_s, "
            "user_metrics";
        for (const Metric& metric : builtinMetrics()) text += ", " + metric.name;
        return text;
    }();
    return columns;
}

void readResult(const Query& row, Result& result) {
    result.id = row.integer(0);
    result.status = row.word<Status>(2, statusNames);
    result.limiter = row.word<Limiter>(3, limiterNames);
    result.reused = row.integer(4) != 0;
    result.throttled = row.integer(5) != 0;
    result.impossible = row.integer(6) != 0;
    result.overLimit = row.integer(7) != 0;
    result.arrived = row.number(8);
    result.metrics.resize(metric::BuiltinCount);
    for (int at = 0; at < metric::BuiltinCount; ++at) result.metrics[at] = row.number(10 + at);
    result.configuration.clear();
    if (!readNumbers(row.view(1), result.configuration) ||
        !readNumbers(row.view(9), result.metrics)) {
        row.damaged(fmt::format(
            "the configuration or user_metrics of result {} is no list of numbers", result.id));
    }
}

void addResult(Query& query, const Result& result) {
    std::vector<std::string> userMetrics;
    for (std::size_t at = metric::BuiltinCount; at < result.metrics.size(); ++at) {
        userMetrics.push_back(std::isfinite(result.metrics[at]) ? fmt::to_string(result.metrics[at])
                                                                : "null");
    }
    query.add(fmt::format("[{}]", fmt::join(result.configuration, ",")));
    query.add(nameOf(result.status)).add(nameOf(result.limiter));
    query.add(result.reused)
        .add(result.throttled)
        .add(result.impossible)
        .add(result.overLimit)
        .add(result.arrived);
    query.add(fmt::format("[{}]", fmt::join(userMetrics, ",")));
    for (int at = 0; at < metric::BuiltinCount; ++at) query.add(result.metrics.at(at));
}

std::vector<StepTime> readSteps(const Query& row, int column) {
    std::vector<StepTime> steps;
    for (Json& step : readArray(row, column, "steps")) {
        if (!step.is_object() || !step["entry"].is_string() ||
            !step["launches"].is_number_unsigned())
            row.damaged("a value of steps lacks an entry or its launches");
        const double time = step["time_ms"].is_number() ? step["time_ms"].get<double>() : unknown;
        steps.push_back({step["entry"], step["launches"], time});
    }
    return steps;
}

std::string placeholders(std::size_t count) {
    return fmt::to_string(fmt::join(std::string(count, '?'), ", "));
}

Blob blobOf(std::span<const float> samples) {
    return {{reinterpret_cast<const char*>(samples.data()), samples.size_bytes()}};
}

std::vector<float> readSamples(std::string_view bytes) {
    std::vector<float> samples(bytes.size() / sizeof(float));
    bytes.copy(reinterpret_cast<char*>(samples.data()), samples.size() * sizeof(float));
    return samples;
}

ResultDetail readDetail(const Query& row, int column) {
    ResultDetail detail{row.text(column), row.text(column + 1), readSamples(row.view(column + 2)),
                        readSteps(row, column + 3)};
    const Json counters = readObject(row, column + 4, "details.counters");
    for (const auto& [name, value] : counters.items()) {
        if (value.is_number()) detail.counters[name] = value;
    }
    return detail;
}

}  // namespace hone::sql
