#include "core/compare/comparison_sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"

namespace hone {
namespace {

std::string verdictInWords(Verdict verdict) {
    std::string words(nameOf(verdict));
    std::ranges::replace(words, '_', ' ');
    return words;
}

bool isOfOneDevice(const Comparison& comparison) {
    return std::ranges::all_of(comparison.changes, [&](const Change& change) {
        return change.device == comparison.changes.front().device;
    });
}

Sheet::Cell comparedCell(const Change& change, const std::optional<ComparedValue>& side) {
    if (!side) return {"", NAN};
    const double value = side->objective.value;
    return {side->failure.empty() ? formatQuantity(value, change.objective.unit)
                                  : side->failure.substr(0, side->failure.find(':')),
            value,
            fmt::format("{} {}{}", change.ofSuite ? "Suite run" : "Run", side->run,
                        side->configuration.empty() ? "" : ": " + side->configuration)};
}

std::string riseText(const Change& change) {
    if (std::isnan(change.rise)) return {};
    return std::isinf(change.rise) ? "from 0" : fmt::format("{:+.1f}%", 100 * change.rise);
}

std::string noiseText(const Change& change) {
    return std::isnan(change.noise) ? "" : fmt::format("±{:.1f}%", 100 * change.noise);
}

std::string remarksText(const Change& change) {
    std::vector<std::string> remarks = change.remarks;
    if (change.after && change.after->failure.find(':') != std::string::npos)
        remarks.insert(remarks.begin(), change.after->failure);
    return join(remarks, " ");
}

}  // namespace

Sheet comparisonSheet(const Comparison& comparison) {
    Sheet sheet{{"Kernel", "Device", "Base", "New", "Change", "Noise", "Verdict", "Remarks"}};
    for (const Change& change : comparison.changes) {
        sheet.lines.push_back(
            {{change.title()},
             {change.device},
             comparedCell(change, change.before),
             comparedCell(change, change.after),
             {riseText(change), change.rise, change.objective.label},
             {noiseText(change), change.noise},
             {.text = verdictInWords(change.verdict), .alarming = change.alarming},
             {remarksText(change)}});
    }
    if (isOfOneDevice(comparison)) {
        sheet.headings.erase(sheet.headings.begin() + 1);
        for (std::vector<Sheet::Cell>& line : sheet.lines) line.erase(line.begin() + 1);
    }
    return sheet;
}

std::string summariseComparison(const Comparison& comparison) {
    std::map<Verdict, std::size_t> counts;
    for (const Change& change : comparison.changes) ++counts[change.verdict];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, count] : counts)
        parts.push_back(fmt::format("{} {}", count, verdictInWords(verdict)));
    return fmt::format("{}: {}.", comparison.passed() ? "Passed" : "Failed", join(parts, ", "));
}

std::string describeSides(const Comparison& comparison) {
    std::string text = comparison.newName + " against " + comparison.baseName;
    if (!comparison.changes.empty() && isOfOneDevice(comparison))
        text += ", on " + comparison.changes.front().device;
    if (comparison.options.threshold > 0)
        text += fmt::format(", with a threshold of {:g}%", 100 * comparison.options.threshold);
    return text + ".";
}

std::string describeChange(const Change& change) {
    const auto valueOn = [&](const std::optional<ComparedValue>& side) {
        return side ? comparedCell(change, side).text : "absent";
    };
    const std::string remarks = remarksText(change);
    return fmt::format("{}: {} was {} and is {}{}.{}", verdictInWords(change.verdict),
                       change.objective.name, valueOn(change.before), valueOn(change.after),
                       std::isnan(change.rise)
                           ? ""
                           : fmt::format(" ({}, noise {})", riseText(change), noiseText(change)),
                       remarks.empty() ? "" : " " + remarks);
}

}  // namespace hone
