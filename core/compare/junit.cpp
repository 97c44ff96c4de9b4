#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/compare/comparison_formats.h"
#include "core/compare/comparison_sheet.h"
#include "core/exchange/json_values.h"

namespace hone {
namespace {

/// For attributes and content alike. XML has no way to write control characters or broken UTF-8.
std::string xmlText(const std::string& text) {
    const auto unicode = Json::parse(jsonText(Json(text))).get<std::string>();
    std::string plain;
    for (const char byte : unicode) {
        if (std::string_view("<>&\"\n").find(byte) != std::string_view::npos) {
            plain += fmt::format("&#{};", static_cast<int>(byte));
        } else {
            plain += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
        }
        if (plain.ends_with("\uFFFE") || plain.ends_with("\uFFFF"))
            plain.replace(plain.size() - 3, 3, "\uFFFD");
    }
    return plain;
}

bool isSkippedCase(const Change& change) {
    return !change.alarming &&
           (change.verdict == Verdict::Missing || change.verdict == Verdict::StillFailing ||
            change.verdict == Verdict::Added || change.verdict == Verdict::Reused);
}

std::string junitCase(const Change& change) {
    const std::string outcome = xmlText(describeChange(change));
    const std::string body =
        change.alarming         ? fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)",
                                              nameOf(change.verdict), outcome)
        : isSkippedCase(change) ? fmt::format(R"(<skipped message="{}"/>)", outcome)
                                : fmt::format("<system-out>{}</system-out>", outcome);
    return fmt::format(
        "    <testcase classname=\"{} on {}\" name=\"{}\">\n      {}\n    </testcase>\n",
        change.ofSuite ? "suite" : "tune", xmlText(change.device), xmlText(change.title()), body);
}

}  // namespace

std::string toJUnit(const Comparison& comparison) {
    const std::vector<Change>& changes = comparison.changes;
    std::string text = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"hone "
        "compare\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n",
        changes.size(), std::ranges::count_if(changes, &Change::alarming),
        std::ranges::count_if(changes, isSkippedCase));
    for (const Change& change : changes) text += junitCase(change);
    return text +
           fmt::format("    <system-out>{}</system-out>\n  </testsuite>\n</testsuites>\n",
                       xmlText(describeSides(comparison) + "\n" + join(comparison.notes, "\n")));
}

}  // namespace hone
