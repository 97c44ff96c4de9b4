#include "core/suite/ceilings.h"

#include <algorithm>
#include <list>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/project/load.h"
#include "core/schedule/score.h"
#include "core/space/space.h"
#include "core/suite/suite_json.h"

namespace hone {
namespace {

std::filesystem::path ceilingsFile(const std::string& device, const std::string& deviceName) {
    return cacheFolder() / "ceilings" /
           (hashBytes(apiOf(device) + " " + deviceName).hex() + ".json");
}

}  // namespace

std::optional<Ceilings> knownCeilings(const std::string& device, const std::string& deviceName) {
    try {
        return ceilingsFromJson(Json::parse(readFile(ceilingsFile(device, deviceName))));
    } catch (const std::exception&) {  // it is only a cache
        return {};
    }
}

Ceilings measureCeilings(const std::string& device, Control& control) {
    Pipeline pipeline(control, {device, anyLanguageOf(device)}, {});
    return measureCeilings(pipeline);
}

Ceilings measureCeilings(Pipeline& pipeline) {
    const DeviceInfo& device = pipeline.device();
    if (!runsOn(Language::Portable, device.api)) return {};
    const auto whole = [](std::uint64_t number) {
        return Value{static_cast<std::int64_t>(number)};
    };
    const std::filesystem::path project = resourceFolder() / "ceilings/ceilings.hone.toml";
    LoadOptions options{
        .constants = {
            {"memory_bytes", whole(std::min(device.largestBufferBytes / 8,
                                            std::uint64_t{device.isCpu ? 256U : 1024U} << 20))},
            {"units", whole(std::max(device.multiprocessors, 1U))},
            {"waves", whole(device.isCpu ? 1 : 8)}}};
    std::list<Kernel> kernels;
    std::list<Planner> planners;
    std::vector<Job> jobs;
    for (const std::string& name : kernelNames(project)) {
        options.kernel = name;
        const Kernel& kernel = kernels.emplace_back(loadKernel(project, options));
        Planner& planner = planners.emplace_back(kernel, device, true);
        const Space space(kernel.parameters, kernel.constraints, kernel.constants);
        for (const auto next = space.enumerate(); const auto configuration = next();)
            jobs.push_back(
                {.planner = &planner, .plan = planner.plan(*configuration), .samples = 5});
    }

    Ceilings found{.cacheBytes = static_cast<double>(device.cacheBytes)};
    const std::map<std::string, std::pair<double*, metric::Index>> rates{
        {"memory", {&found.memoryBytesPerSecond, metric::Bandwidth}},
        {"cache", {&found.cacheBytesPerSecond, metric::Bandwidth}},
        {"float64", {&found.float64Rate, metric::Throughput}},
        {"float32", {&found.float32Rate, metric::Throughput}},
        {"float16", {&found.float16Rate, metric::Throughput}}};
    for (const Job& job : jobs) pipeline.compileAhead(job);
    pipeline.awaitBuilds();
    for (const Job& job : jobs) {
        const Finished finished = pipeline.run(job);
        const std::vector<double> metrics =
            recordOf(*finished.job.planner, finished).result.metrics;
        if (const auto rate = rates.find(finished.job.planner->kernel().name);
            rate != rates.end()) {
            const auto [ceiling, metric] = rate->second;
            *ceiling = std::fmax(*ceiling, 1e9 * metrics[metric]);
        } else {
            found.launchSeconds = std::fmin(found.launchSeconds, metrics[metric::Time] / 1e3);
        }
    }
    try {
        const std::filesystem::path file = ceilingsFile(device.id, device.name);
        create_directories(file.parent_path());
        writeFile(file, jsonText(toJson(found)));
    } catch (const std::exception&) {  // they will be measured again
    }
    return found;
}

double leastSeconds(const Ceilings& ceilings, const Workload& workload) {
    if (std::isnan(workload.bytes) && std::isnan(workload.flops)) return NAN;
    // At best, what the cache holds stays there from one rep to the next.
    const double moving = std::fmax(
        workload.bytes / std::fmax(ceilings.cacheBytesPerSecond, ceilings.memoryBytesPerSecond),
        (workload.bytes - ceilings.cacheBytes) / ceilings.memoryBytesPerSecond);
    return std::fmax(std::fmax(moving, workload.flops / ceilings.float64Rate),
                     ceilings.launchSeconds);
}

}  // namespace hone
