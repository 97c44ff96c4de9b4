#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/store/records.h"

namespace hone {

using Json = nlohmann::ordered_json;

Json toJson(const Value& value);
Value valueFromJson(const Json& json);

/// Names and values.
Json toJson(const Scope& scope);
Json toJson(std::span<const Parameter> parameters, const Configuration& configuration);
/// Its parameters, status, flags, and each metric under its name; null where there is none.
Json toJson(const Run& run, const Result& result);
/// Without its results.
Json toJson(const Run& run);

/// Bytes that are not UTF-8, as a compiler's log can hold, become U+FFFD.
std::string jsonText(const Json& json, int indent = -1);

Json toJson(std::span<const StepTime> steps);

}  // namespace hone
