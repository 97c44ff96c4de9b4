#include "core/exchange/json_values.h"

#include <nlohmann/json.hpp>

namespace hone {
namespace {

/// An ordered object copies all its members whenever it grows.
Json objectWithRoom(std::size_t members) {
    Json json = Json::object();
    json.get_ref<Json::object_t&>().reserve(members);
    return json;
}

}  // namespace

Json toJson(const Value& value) {
    return std::visit(
        []<class Data>(const Data& data) -> Json {
            if constexpr (std::is_same_v<Data, Value::List>) {
                Json list = Json::array();
                for (const Value& item : data) list.push_back(toJson(item));
                return list;
            } else {
                return data;
            }
        },
        value.data);
}

Value valueFromJson(const Json& json) {
    if (json.is_boolean()) return {json.get<bool>()};
    if (json.is_number_integer()) return {json.get<std::int64_t>()};
    if (json.is_string()) return {json.get<std::string>()};
    if (!json.is_array()) return {json.is_number() ? json.get<double>() : NAN};
    Value::List list;
    for (const Json& item : json) list.push_back(valueFromJson(item));
    return {list};
}

Json toJson(std::span<const Parameter> parameters, const Configuration& configuration) {
    Json json = objectWithRoom(parameters.size());
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        json[parameters[at].name] = toJson(parameters[at].values.at(configuration.at(at)));
    }
    return json;
}

Json toJson(const Run& run, const Result& result) {
    // With room for what callers add.
    Json json = objectWithRoom(run.metrics.size() + 12);
    json["parameters"] = toJson(run.parameters, result.configuration);
    json["status"] = nameOf(result.status);
    for (std::size_t at = 0; at < run.metrics.size(); ++at)
        json[run.metrics[at].name] = result.metrics.at(at);
    json["occupancy_limiter"] = nameOf(result.limiter);
    json["arrived_s"] = result.arrived;
    json["reused"] = result.reused;
    json["throttled"] = result.throttled;
    json["impossible"] = result.impossible;
    json["over_limit"] = result.overLimit;
    return json;
}

Json toJson(const Scope& scope) {
    Json json = Json::object();
    for (const auto& [name, value] : scope) json[name] = toJson(value);
    return json;
}

Json toJson(const Run& run) {
    return {{"id", run.id},
            {"uuid", run.uuid},
            {"started", run.started},
            {"seconds", run.seconds},
            {"state", nameOf(run.state)},
            {"kernel", run.kernel},
            {"label", run.label},
            {"notes", run.notes},
            {"git_commit", run.gitCommit},
            {"replaced_constants", toJson(run.replacedConstants)},
            {"problem_size", run.problemSize},
            {"device", run.device},
            {"device_name", run.deviceName},
            {"driver", run.driver},
            {"compiler", run.compiler},
            {"strategy", run.strategy},
            {"seed", run.seed},
            {"checking", nameOf(run.checking)},
            {"objective", run.metrics.at(run.objective).name}};
}

std::string jsonText(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json toJson(std::span<const StepTime> steps) {
    Json list = Json::array();
    for (const StepTime& step : steps)
        list.push_back(
            {{"entry", step.entry}, {"launches", step.launches}, {"time_ms", step.milliseconds}});
    return list;
}

}  // namespace hone
