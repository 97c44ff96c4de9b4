#include "core/suite/report.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/measure/statistics.h"
#include "core/suite/ceilings.h"

namespace hone {
namespace {

/// `candidates` are the results of the same kernel in the baseline's run.
const SuiteResult* counterpart(std::span<const SuiteResult* const> candidates,
                               const SuiteBaseline& baseline, const SuiteResult& result) {
    const SuiteResult* found = nullptr;
    for (const SuiteResult* candidate : candidates) {
        const SuiteResult& other = *candidate;
        const bool sameSize = other.workload.size == result.workload.size ||
                              (std::isnan(other.workload.size) && std::isnan(result.workload.size));
        if (!sameSize || (baseline.device && other.device != *baseline.device)) continue;
        // The host has variants of its own, which stand for those of any other device.
        const bool anyVariant = !baseline.variant && apiOf(baseline.device.value_or("")) == "host";
        if (other.variant != baseline.variant.value_or(result.variant) && !anyVariant) continue;
        if (found == nullptr || other.device == result.device) found = &other;
    }
    return found;
}

}  // namespace

SuiteBaseline defaultBaseline(const SuiteRun& run) {
    if (run.results.empty()) return {};
    const std::string plain = "base";
    return {.variant = std::ranges::count(run.results, plain, &SuiteResult::variant) > 0
                           ? plain
                           : run.results.front().variant};
}

std::string nameOf(const SuiteBaseline& baseline) {
    std::vector<std::string> parts;
    if (baseline.variant) parts.push_back(*baseline.variant);
    if (baseline.device) parts.push_back(*baseline.device);
    if (baseline.run) parts.push_back("run " + std::to_string(baseline.run->id));
    return join(parts, " in ");
}

std::vector<SuiteLine> reportSuite(const SuiteRun& run, const SuiteBaseline& baseline) {
    std::map<std::string_view, std::vector<const SuiteResult*>> byKernel;
    for (const SuiteResult& other : (baseline.run ? *baseline.run : run).results)
        byKernel[other.kernel].push_back(&other);
    std::vector<SuiteLine> lines;
    for (const SuiteResult& result : run.results) {
        SuiteLine& line = lines.emplace_back(SuiteLine{result});
        if (result.status != Status::Ok || result.samples.empty()) continue;
        line.time = estimate(result.samples);
        line.fastest = *std::ranges::min_element(result.samples);
        line.slowest = *std::ranges::max_element(result.samples);
        line.gbPerSecond = result.workload.bytes / line.time.value / 1e6;
        line.gflopPerSecond = result.workload.flops / line.time.value / 1e6;
        if (const auto device = std::ranges::find(run.devices, result.device, &SuiteDevice::id);
            device != run.devices.end())
            line.ceilingShare =
                1e3 * leastSeconds(device->ceilings, result.workload) / line.time.value;
        if (const SuiteResult* other = counterpart(byKernel[result.kernel], baseline, result);
            other != nullptr && other->status == Status::Ok)
            line.speedUp = estimate(other->samples).value / line.time.value;
    }
    return lines;
}

std::string seriesOf(const SuiteRun& run, const SuiteResult& result) {
    if (result.variant.empty() || result.variant == result.device) return result.device;
    return run.devices.size() > 1 ? result.variant + " on " + result.device : result.variant;
}

std::vector<std::pair<std::string, double>> meanSpeedUps(const SuiteRun& run,
                                                         std::span<const SuiteLine> lines) {
    std::vector<std::pair<std::string, double>> means;
    std::map<std::string, int> counts;
    for (const SuiteLine& line : lines) {
        if (!(line.speedUp > 0)) continue;
        const std::string series = seriesOf(run, line.result);
        if (counts[series]++ == 0) means.emplace_back(series, 0);
        std::ranges::find(means, series, &std::pair<std::string, double>::first)->second +=
            std::log(line.speedUp);
    }
    for (auto& [series, mean] : means) mean = std::exp(mean / counts[series]);
    return means;
}

}  // namespace hone
