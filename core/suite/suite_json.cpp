#include "core/suite/suite_json.h"

#include <nlohmann/json.hpp>

namespace hone {
namespace {

constexpr std::array<std::pair<const char*, double Ceilings::*>, 7> ceilingKeys{
    {{"memory_bytes_per_s", &Ceilings::memoryBytesPerSecond},
     {"cache_bytes_per_s", &Ceilings::cacheBytesPerSecond},
     {"cache_bytes", &Ceilings::cacheBytes},
     {"float64_per_s", &Ceilings::float64Rate},
     {"float32_per_s", &Ceilings::float32Rate},
     {"float16_per_s", &Ceilings::float16Rate},
     {"launch_s", &Ceilings::launchSeconds}}};

Json wholeJson(double number) {
    return std::abs(number) < 0x1p63 && number == std::trunc(number)
               ? Json(static_cast<std::int64_t>(number))
               : Json(number);
}

}  // namespace

Json toJson(const Ceilings& ceilings) {
    Json json;
    for (const auto& [key, field] : ceilingKeys) json[key] = ceilings.*field;
    return json;
}

Ceilings ceilingsFromJson(const Json& json) {
    Ceilings ceilings;
    for (const auto& [key, field] : ceilingKeys) {
        if (json.contains(key) && json[key].is_number()) ceilings.*field = json[key];
    }
    return ceilings;
}

Json toJson(const SuiteResult& result) {
    const Workload& work = result.workload;
    return {{"kernel", result.kernel},        {"variant", result.variant},
            {"device", result.device},        {"size", wholeJson(work.size)},
            {"reps", wholeJson(work.reps)},   {"launches", wholeJson(work.launches)},
            {"bytes", wholeJson(work.bytes)}, {"flops", wholeJson(work.flops)}};
}

Json toJson(const SuiteLine& line) {
    const SuiteResult& result = line.result;
    Json json = toJson(result);
    json.update({{"status", nameOf(result.status)},
                 {"checked", result.checked},
                 {"us_per_rep", 1e3 * line.time.value},
                 {"error_us", 1e3 * line.time.error},
                 {"passes", result.samples.size()},
                 {"fastest_us", 1e3 * line.fastest},
                 {"slowest_us", 1e3 * line.slowest},
                 {"gb_per_s", line.gbPerSecond},
                 {"gflop_per_s", line.gflopPerSecond},
                 {"ceiling_share", line.ceilingShare},
                 {"speedup", line.speedUp},
                 {"checksum", result.checksum},
                 {"parameters", result.parameters},
                 {"message", result.message},
                 {"steps", toJson(result.steps)}});
    return json;
}

}  // namespace hone
