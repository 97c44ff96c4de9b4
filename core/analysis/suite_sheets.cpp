#include "core/analysis/suite_sheets.h"

#include <fmt/core.h>

#include <map>

namespace hone {
namespace {

Sheet::Cell numberCell(double number, int decimals = 0, std::string_view unit = "") {
    return {std::isnan(number) ? "" : fmt::format("{:.{}f}{}", number, decimals, unit), number};
}

Sheet::Cell timeCell(const SuiteLine& line) {
    std::string steps;
    for (const StepTime& step : line.result.steps) {
        steps += fmt::format("{}{} × {}: {}", steps.empty() ? "" : "\n", step.launches, step.entry,
                             formatMilliseconds(step.milliseconds));
    }
    return {formatQuantity(line.time.value, "ms"), line.time.value, steps};
}

Sheet::Cell spreadCell(const SuiteLine& line) {
    Sheet::Cell cell = numberCell(100 * line.time.error / line.time.value, 1, "%");
    if (cell.text.empty()) return cell;
    cell.text.insert(0, "± ");
    cell.tooltip = fmt::format("The 95% interval of {} passes, which took from {} to {}",
                               line.result.samples.size(), formatMilliseconds(line.fastest),
                               formatMilliseconds(line.slowest));
    return cell;
}

std::string verdictOf(const SuiteResult& result) {
    return std::string(result.status == Status::Ok && !result.checked ? "unchecked"
                                                                      : nameOf(result.status));
}

}  // namespace

Sheet planSheet(std::span<const SuiteEntry> entries, std::span<const DeviceInfo> devices) {
    Sheet sheet{{"Kernel", "Variant", "Size", "Reps", "Launches/rep", "Bytes/rep", "FLOPs/rep"}};
    for (const SuiteEntry& entry : entries) {
        const Language language = entry.kernel.program.source->language;
        if (std::ranges::none_of(
                devices, [&](const DeviceInfo& device) { return runsOn(language, device.api); }))
            continue;
        const Workload work = workloadOf(entry);
        sheet.lines.push_back({{entry.fullName},
                               {entry.variant},
                               numberCell(work.size),
                               numberCell(work.reps),
                               numberCell(work.launches),
                               {formatQuantity(work.bytes, "B"), work.bytes},
                               numberCell(work.flops)});
    }
    return sheet;
}

Sheet resultSheet(const SuiteReport& report) {
    Sheet sheet{{"Kernel", "Variant", "Size", "Verdict", "Time/rep", "Spread", "GB/s", "GFLOP/s",
                 "Of ceiling", "Speed-up", "Configuration or fault"}};
    for (const SuiteLine& line : report.lines) {
        const SuiteResult& result = line.result;
        const bool failed = result.status != Status::Ok;
        sheet.lines.push_back(
            {{result.kernel},
             {.text = seriesOf(report.run, result), .tooltip = result.deviceName},
             numberCell(result.workload.size),
             {verdictOf(result), {}, result.message, failed},
             timeCell(line),
             spreadCell(line),
             numberCell(line.gbPerSecond, 2),
             numberCell(line.gflopPerSecond, 2),
             numberCell(100 * line.ceilingShare, 0, "%"),
             numberCell(line.speedUp, 2),
             {failed ? result.message : result.parameters, {}, result.parameters, failed}});
    }
    return sheet;
}

std::string summariseSuite(const SuiteReport& report) {
    if (report.lines.empty()) return "No results.";
    std::map<std::string, int> counts;
    for (const SuiteResult& result : report.run.results) ++counts[verdictOf(result)];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, count] : counts)
        parts.push_back(fmt::format("{} {}", count, verdict));
    std::string text = fmt::format("{} result{}: {}.", report.lines.size(),
                                   report.lines.size() == 1 ? "" : "s", join(parts, ", "));
    parts.clear();
    for (const auto& [series, mean] : meanSpeedUps(report.run, report.lines)) {
        if (mean != 1) parts.push_back(fmt::format("{} {:.2f}", series, mean));
    }
    if (parts.empty()) return text;
    return text + fmt::format(" Speed-up over {}, as a geometric mean: {}.",
                              nameOf(report.baseline), join(parts, ", "));
}

}  // namespace hone
