#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/trace/timeline/timeline.h"
#include "core/trace/timeline/timeline_store.h"
#include "tests/support/environment.h"

using namespace hone;

namespace {

/// The rows after the header. No cell of these files has a quote in it.
std::vector<std::vector<std::string>> summaryRows(const std::filesystem::path& file) {
    std::vector<std::vector<std::string>> rows;
    const std::string text = readFile(file);
    for (const std::string_view line : split(trimmed(text), '\n')) {
        auto& cells = rows.emplace_back(1);
        for (bool quoted = false; const char letter : line) {
            if (letter == '"') {
                quoted = !quoted;
            } else if (letter == ',' && !quoted) {
                cells.emplace_back();
            } else {
                cells.back() += letter;
            }
        }
    }
    rows.erase(rows.begin());
    return rows;
}

}  // namespace

TEST_CASE("rocprofv3's trace gives rocprofv3's own summary") {
    const auto folder = test::sharedData("traces/timelines");
    if (!folder) return;
    const auto lines = readTimeline(*folder / "rocprofv3-kernel-trace.csv")->breakdown();
    const auto rows = summaryRows(*folder / "rocprofv3-kernel-stats.csv");
    CHECK(lines.size() == rows.size());
    for (const auto& row : rows) {
        const auto line = std::ranges::find(lines, row[0], &BreakdownLine::name);
        REQUIRE(line != lines.end());
        CHECK(line->count == std::stoll(row[1]));
        CHECK(line->total == std::stoll(row[2]));
        CHECK(line->mean() == Approx(std::stod(row[3])));
        CHECK(100 * line->share == Approx(std::stod(row[4])).margin(0.005));
        CHECK(line->least == std::stoll(row[5]));
        CHECK(line->most == std::stoll(row[6]));
    }
}

TEST_CASE("Kineto's trace gives the summaries of TraceLens") {
    const auto folder = test::sharedData("traces/timelines");
    if (!folder) return;
    const auto timeline = readTimeline(*folder / "kineto-h100.json.gz");
    // TraceLens splits a kernel by the operator that launched it.
    std::map<std::string, WorkTotal> expected;
    for (const auto& row : summaryRows(*folder / "kineto-h100.kernel-summary.csv")) {
        expected[row[2]].count += std::stoll(row[5]);
        expected[row[2]].nanoseconds += std::llround(1e3 * std::stod(row[4]));
    }
    std::map<std::string, WorkTotal> found;
    for (const BreakdownLine& line : timeline->breakdown()) {
        if (line.kind == LaneKind::Kernel) found[line.name] = {line.count, line.total};
    }
    CHECK(found == expected);

    // TraceLens subtracts doubles, each up to an eighth of a nanosecond off, for 61 events.
    std::map<std::string, double> times;
    for (const auto& row : summaryRows(*folder / "kineto-h100.gpu-time.csv"))
        times[row[0]] = 1e6 * std::stod(row[1]);
    const TimelineSummary& summary = timeline->summary();
    CHECK(summary.kernels.nanoseconds == Approx(times.at("computation_time")).margin(8).epsilon(0));
    CHECK(summary.copies.nanoseconds == std::llround(times.at("total_memcpy_time")));
    CHECK(summary.busy == Approx(times.at("busy_time")).margin(8).epsilon(0));
    CHECK(summary.idle == Approx(times.at("idle_time")).margin(8).epsilon(0));
}

TEST_CASE("the export of Nsight Systems has its known total") {
    const auto file = test::sharedData("traces/timelines/nsys-h100.sqlite");
    if (file) CHECK(readTimeline(*file)->summary().kernels == WorkTotal{3442, 44'829'522});
}
