#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "core/analysis/profile_figures.h"
#include "core/analysis/profile_sheets.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/trace/thread/thread_trace.h"
#include "tests/support/environment.h"
#include "tests/support/profiles.h"

using namespace hone;

namespace {

SharedStudy studyOf(const Profile& profile, const std::optional<Profile>& baseline = {}) {
    return std::make_shared<const ProfileStudy>(
        std::make_shared<const Profile>(profile),
        baseline ? std::make_shared<const Profile>(*baseline) : nullptr);
}

/// Joined by bars; nothing for a column that the sheet lacks.
std::optional<std::string> cellsUnder(const CostSheet& sheet, const std::string& heading) {
    const auto column = std::ranges::find(sheet.columns, heading, &CostSheet::Column::heading);
    if (column == sheet.columns.end()) return {};
    std::vector<std::string> cells;
    for (std::size_t line = 0; line < sheet.lines; ++line) cells.push_back(column->text(line));
    return join(cells, "|");
}

Series seriesOrNone(const Figure& figure, const std::string& name) {
    const auto found = std::ranges::find(figure.series, name, &Series::name);
    return found != figure.series.end() ? *found : Series();
}

}  // namespace

TEST_CASE("a profile's sheets have its costs by line and by instruction", "[study]") {
    Profile profile = test::madeUpThreadTrace();
    const SharedStudy study = studyOf(profile);
    const CostSheet source = sourceSheet(study, "k.hip");
    CHECK(cellsUnder(source, "Cycles") == "|1.6%|80.0%|18.4%|");
    CHECK(cellsUnder(source, "Source") == "void k() {|  load();|  wait();|  add();|}");
    CHECK(cellsUnder(source, "") == "|||?|");
    CHECK(source.bar(2).pieces == std::vector{std::pair(Tone::Best, 1.0)});
    CHECK_THAT(source.tooltip(3), Catch::Contains("184 cycles") && Catch::Contains("Unsure."));

    CHECK(cellsUnder(assemblySheet(study, true), "Stall") == "0|0|800|0");
    CHECK_FALSE(cellsUnder(assemblySheet(study, false), "Stall"));
    CHECK(cellsUnder(assemblySheet(study, false), "Waits") == "at 0020|at 0020|for 0018 +1|");
    CHECK(cellsUnder(hotLinesSheet(study), "Line") == "k.hip:3|k.hip:4|k.hip:2");
    CHECK(cellsUnder(hotInstructionsSheet(study), "Address") == "0020|0024|0010|0018");
    CHECK(toCsv(classesFigure(*study)) ==
          "name,cycles,Share of the cycles (%)\nwait,800,80\nvector,184,18.400000000000002\n"
          "global memory,16,1.6\n");

    profile.sources.clear();
    CHECK(cellsUnder(sourceSheet(studyOf(profile), "k.hip"), "Line") == "2|3|4");
    CHECK_THAT(assemblySheet(studyOf({}), false).emptyText, Catch::Contains("no costs"));
}

TEST_CASE("parts beyond the tones share one band", "[study]") {
    Profile profile;
    profile.listing.parts = {"a", "b", "c", "d", "e", "f", "long scoreboard", "h", "none"};
    profile.listing.instructions = {{.costs = {1, 2, 3, 4, 5, 6, 7, 8, 0}}};
    const std::vector<CostBand> bands = studyOf(profile)->bands();
    REQUIRE(bands.size() == 7);
    CHECK(bands[1].tone == Tone::Best);
    CHECK(bands.back().name == "other");
    CHECK(bands.back().parts == std::vector<std::size_t>{1, 0});
    std::set<Tone> tones;
    for (const CostBand& band : bands) tones.insert(band.tone);
    CHECK(tones.size() == bands.size());
}

TEST_CASE("a baseline's costs are compared only in the same unit", "[study]") {
    const Profile profile = test::madeUpThreadTrace();
    Profile baseline = profile;
    baseline.listing.instructions[2].costs[1] = 1600;
    const SharedStudy faster = studyOf(profile, baseline);
    CHECK(cellsUnder(changedLinesSheet(faster), "Change") == "-400.0|0.0|0.0");
    CHECK(sourceSheet(faster, "k.hip").bar(2).baseline == 1);
    CHECK(sourceSheet(faster, "k.hip").lengths[2] == 0.5);
    CHECK(seriesOrNone(reasonsFigure(*faster), "Baseline").boxes.back().area.x.high == 800);

    baseline.listing.unit = CostUnit::Samples;
    const SharedStudy mixed = studyOf(profile, baseline);
    CHECK(changedLinesSheet(mixed).lines == 0);
    CHECK_FALSE(cellsUnder(sourceSheet(mixed, "k.hip"), "Change"));
    CHECK(seriesOrNone(reasonsFigure(*mixed), "Baseline").boxes.empty());
}

TEST_CASE("waves show states from afar, and instructions and waits from near", "[study]") {
    const WaveChart chart(std::make_shared<const Profile>(test::madeUpThreadTrace()));
    const std::vector<Figure> whole = chart.figures({});
    REQUIRE(whole.size() == 2);
    CHECK(seriesOrNone(whole[0], "waiting").boxes.size() == 2);
    CHECK(seriesOrNone(whole[0], "").boxes.empty());
    CHECK(std::ranges::max(whole[1].series.at(0).marks, {}, &Mark::y).y == 1);
    CHECK(whole[1].series[0].marks.back().y == 0);

    const Figure near = chart.figures({.zoom = Region{{0, 500}, {-0.5, 1.5}}}, {2}).front();
    CHECK(seriesOrNone(near, "").boxes.size() == 3);
    CHECK(seriesOrNone(near, "selected").boxes.at(0).text == "s_waitcnt vmcnt(0)");
    const std::vector<Segment> brackets = seriesOrNone(near, "awaited").segments;
    REQUIRE(brackets.size() == 6);
    CHECK(brackets[4].from.x == 4);
    CHECK(brackets[4].to.x == 408);

    CHECK(chart.instructionAt(200, 1) == 2);
    CHECK(chart.instructionAt(10'450, 0) == 3);
    CHECK_FALSE(chart.instructionAt(200, 0));
}

TEST_CASE("a wait in a pipelined loop is for the load of the turn before", "[study]") {
    Wave wave{.waits = {{2, {0}}, {2, {1}}}};
    for (const std::uint32_t instruction : {0, 1, 2, 1, 2, 1, 2})
        wave.executions.push_back({.instruction = instruction});
    CHECK(linksOf(wave, test::madeUpThreadTrace().listing) ==
          std::vector<WaveChart::Link>{{0, 2}, {1, 4}, {3, 6}});
}

TEST_CASE("real waves have as many links as their files name operations", "[study]") {
    const std::string capture = GENERATE("attention-a", "hgemm", "mla-decode", "quant");
    const auto folder = test::sharedData("traces/amd-thread-trace/" + capture);
    if (!folder) return;
    std::size_t named = 0;
    for (const auto& file : std::filesystem::directory_iterator(*folder)) {
        if (!file.path().filename().string().starts_with("se")) continue;
        const std::string text = readFile(file.path());
        const std::size_t start = text.find(':', text.find("\"waitcnt\"")) + 1;
        nlohmann::json waits;
        std::istringstream(text.substr(start)) >> waits;
        for (const auto& wait : waits) named += wait.at(1).size();
    }
    std::size_t linked = 0;
    const Profile profile = readThreadTrace(*folder);
    for (const Wave& wave : profile.waves.traced) linked += linksOf(wave, profile.listing).size();
    CHECK(named > 0);
    CHECK(linked == named);
}
