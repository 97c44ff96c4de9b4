#include "app/cli/compare_command.h"

#include <fmt/core.h>

#include "app/cli/common.h"
#include "core/base/files.h"
#include "core/compare/comparison_formats.h"
#include "core/compare/comparison_sheet.h"
#include "core/report/subject.h"

namespace hone::cli {
namespace {

std::string formatComparison(const Comparison& comparison) {
    const Sheet sheet = comparisonSheet(comparison);
    std::vector<std::vector<std::string>> rows(1);
    for (const std::string& heading : sheet.headings) rows[0].push_back(lowerCase(heading));
    rows[0].pop_back();
    std::string remarks;
    std::size_t unlisted = 0;
    for (std::size_t at = 0; at < sheet.lines.size(); ++at) {
        constexpr std::size_t mostQuietRows = 50;
        const Change& change = comparison.changes[at];
        if (!change.configuration.empty() && change.verdict >= Verdict::Reused &&
            rows.size() > mostQuietRows) {
            ++unlisted;
            continue;
        }
        std::vector<std::string>& row = rows.emplace_back();
        for (const Sheet::Cell& cell : sheet.lines[at]) row.push_back(cell.text);
        if (!row.back().empty()) remarks += fmt::format("{}: {}\n", row.front(), row.back());
        row.pop_back();
    }
    for (const std::string& note : comparison.notes) remarks += note + "\n";
    return fmt::format(
        "{}\n\n{}{}\n{}{}\n", describeSides(comparison), formatTable(rows),
        unlisted > 0 ? fmt::format("  and {} more without a change\n", unlisted) : "", remarks,
        summariseComparison(comparison));
}

void requireOwnOutputs(const CompareArguments& arguments, bool json) {
    const std::array outputs{arguments.markdown, arguments.junit};
    if (std::ranges::count(outputs, "-") + (json ? 1 : 0) > 1)
        throw InputError("only one format can go to standard output");
    if (!outputs[0].empty() && outputs[0] == outputs[1])
        throw InputError("--markdown and --junit name the same file");
    for (const std::string& output : outputs) refuseDatabaseAsOutput(output);
}

}  // namespace

int compareCommand(const CompareArguments& arguments, bool json) {
    ComparedSource base = arguments.base;
    ComparedSource latest = arguments.latest;
    if (latest.database.empty()) latest.database = base.database;
    base.suite = latest.suite = arguments.suite;
    if (arguments.suite && !base.run && !latest.run)
        throw InputError(
            "--suite goes with --base-run or --new-run; without them, suites count too");
    CompareOptions options = arguments.options;
    options.threshold = parseThreshold(arguments.threshold);
    requireOwnOutputs(arguments, json);

    const Comparison comparison = compareResults(base, latest, options);
    std::string printed = json ? toJsonText(comparison) + "\n" : formatComparison(comparison);
    for (const auto& [output, format] :
         {std::pair(arguments.markdown, &toMarkdown), {arguments.junit, &toJUnit}}) {
        if (output == "-") {
            printed = format(comparison);
        } else if (!output.empty()) {
            writeFile(output, format(comparison));
        }
    }
    fmt::print("{}", printed);
    return comparison.passed() ? 0 : exitFailed;
}

}  // namespace hone::cli
