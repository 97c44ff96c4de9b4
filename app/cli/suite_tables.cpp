#include "app/cli/suite_tables.h"

#include <fmt/core.h>

#include "app/cli/common.h"
#include "app/cli/summary.h"

namespace hone::cli {
namespace {

std::string formatFixed(double number, int decimals = 0, const char* unit = "") {
    return std::isnan(number) ? "" : fmt::format("{:.{}f}{}", number, decimals, unit);
}

std::string formatDevice(const SuiteDevice& device) {
    const Ceilings& most = device.ceilings;
    std::vector<std::string> parts;
    for (const auto& [rate, unit] : {std::pair(most.memoryBytesPerSecond, " GB/s memory"),
                                     {most.cacheBytesPerSecond, " GB/s cache"},
                                     {most.float64Rate, " GFLOP/s float64"},
                                     {most.float32Rate, " float32"},
                                     {most.float16Rate, " float16"}}) {
        if (rate > 0) parts.push_back(formatFixed(rate / 1e9, rate < 1e11 ? 1 : 0, unit));
    }
    if (most.launchSeconds > 0)
        parts.push_back(formatMilliseconds(1e3 * most.launchSeconds) + " a launch");
    return fmt::format("{} ({})\n{}", device.id, device.name,
                       parts.empty() ? "" : "  Ceilings: " + join(parts, ", ") + "\n");
}

}  // namespace

std::string formatPlan(std::span<const SuiteResult> planned) {
    std::vector<std::vector<std::string>> rows{
        {"kernel", "variant", "size", "reps", "launches/rep", "bytes/rep", "FLOPs/rep"}};
    for (const SuiteResult& each : planned) {
        const Workload& work = each.workload;
        rows.push_back({each.kernel, each.variant, formatFixed(work.size), formatFixed(work.reps),
                        formatFixed(work.launches), formatFixed(work.bytes),
                        formatFixed(work.flops)});
    }
    return formatTable(rows);
}

std::string formatReport(const SuiteRun& run, std::span<const SuiteLine> lines,
                         const SuiteBaseline& baseline) {
    std::string text;
    for (const SuiteDevice& device : run.devices) text += formatDevice(device);
    std::vector<std::vector<std::string>> rows{{"kernel", "variant", "size", "verdict", "time/rep",
                                                "GB/s", "GFLOP/s", "of ceiling", "speed-up"}};
    std::string failures;
    for (const SuiteLine& line : lines) {
        const SuiteResult& result = line.result;
        const bool ok = result.status == Status::Ok;
        rows.push_back({result.kernel, seriesOf(run, result), formatFixed(result.workload.size),
                        ok && !result.checked ? "unchecked" : std::string(nameOf(result.status)),
                        formatEstimate(line.time), formatFixed(line.gbPerSecond, 1),
                        formatFixed(line.gflopPerSecond, 1),
                        formatFixed(100 * line.ceilingShare, 0, "%"),
                        formatFixed(line.speedUp, 2)});
        if (!ok)
            failures +=
                fmt::format("{} {}: {}\n", result.kernel, seriesOf(run, result), result.message);
    }
    text += "\n" + formatTable(rows) + "\n" + failures;
    std::vector<std::string> means;
    for (const auto& [series, mean] : meanSpeedUps(run, lines)) {
        if (mean != 1) means.push_back(fmt::format("{} {:.2f}", series, mean));
    }
    return means.empty() ? text
                         : text + fmt::format("Speed-up over {}, as a geometric mean: {}\n",
                                              nameOf(baseline), join(means, ", "));
}

}  // namespace hone::cli
