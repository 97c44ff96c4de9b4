#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/compare/comparison_formats.h"
#include "core/compare/comparison_sheet.h"

namespace hone {
namespace {

/// On one line, and with no markup. A zero-width space keeps forges from linking @name and #12.
std::string markdownText(std::string_view text) {
    constexpr std::string_view markup = "\\`*_[]|~$";
    std::string plain;
    for (const char byte : text) {
        if (std::iscntrl(static_cast<unsigned char>(byte)) != 0) {
            plain += ' ';
        } else if (byte == '<' || byte == '>' || byte == '&') {
            plain += byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&amp;";
        } else {
            if (markup.find(byte) != std::string_view::npos) plain += '\\';
            plain += byte;
            if (byte == '@' || byte == '#') plain += "&#8203;";
        }
    }
    return plain;
}

std::string markdownTable(const std::vector<std::string>& headings,
                          std::span<const std::vector<Sheet::Cell>> lines) {
    // A comment on GitHub holds 64 KiB.
    constexpr std::size_t mostBytes = 25'000;
    std::string table = "|";
    std::string rule = "|";
    for (std::size_t at = 0; at < headings.size(); ++at) {
        table += " " + headings[at] + " |";
        rule += lines.front()[at].number ? "--:|" : "---|";
    }
    table += "\n" + rule + "\n";
    for (; !lines.empty() && table.size() < mostBytes; lines = lines.subspan(1)) {
        for (const Sheet::Cell& cell : lines.front())
            table +=
                fmt::format("| {0}{1}{0} ", cell.alarming ? "**" : "", markdownText(cell.text));
        table += "|\n";
    }
    return lines.empty() ? table : table + fmt::format("\nAnd {} more.\n", lines.size());
}

}  // namespace

std::string toMarkdown(const Comparison& comparison) {
    std::string text = fmt::format("### {}\n\nCompared {}\n", summariseComparison(comparison),
                                   markdownText(describeSides(comparison)));
    if (!comparison.notes.empty()) text += "\n";
    for (const std::string& note : comparison.notes) text += "- " + markdownText(note) + "\n";

    const Sheet sheet = comparisonSheet(comparison);
    const std::span lines = sheet.lines;
    const auto moved = static_cast<std::size_t>(std::ranges::count_if(
        comparison.changes, [](const Change& change) { return change.verdict < Verdict::Reused; }));
    if (moved > 0) text += "\n" + markdownTable(sheet.headings, lines.first(moved));
    if (moved < lines.size())
        text +=
            fmt::format("\n<details><summary>{} without a change</summary>\n\n{}\n</details>\n",
                        lines.size() - moved, markdownTable(sheet.headings, lines.subspan(moved)));
    return text;
}

}  // namespace hone
