#include <catch2/catch.hpp>

#include "core/report/subject.h"
#include "tests/core/report/showcase.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

Picture pictureNamed(const Subject& subject, const std::string& name, const PlotRequest& request) {
    const std::vector<Plot> plots = plotsOf(subject);
    return pictureOf(plots.at(std::ranges::find(plots, name, &Plot::name) - plots.begin()),
                     request);
}

std::size_t marksIn(const Picture& picture, Tone tone) {
    std::size_t count = 0;
    for (const Series& series : picture.figures.front().series)
        count += series.tone == tone ? series.marks.size() : 0;
    return count;
}

}  // namespace

TEST_CASE("every plot is drawn in every format, with no display", "[plot]") {
    if (!canDraw()) return;
    const Showcase showcase;
    const std::map<std::string, std::string> starts{
        {"png", "\x89PNG"}, {"svg", "<svg"}, {"pdf", "%PDF"}};
    const std::array<std::string, 4> kinds{"run", "suite", "profile", "timeline"};
    for (const auto& [format, start] : starts) {
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            const CommandOutput output =
                showcase.hone({"plot", "a.db", "--" + kinds.at(kind), "1", "-o", kinds.at(kind),
                               "--format", format, "--width", "400", "--height", "300"});
            REQUIRE(output.err.empty());
            for (const Plot& plot : plotsOfKind(static_cast<Subject::Kind>(kind))) {
                INFO(plot.name << "." << format);
                const std::string file = showcase.read(std::filesystem::path(kinds.at(kind)) /
                                                       (plot.name + "." + format));
                CHECK(file.starts_with(start));
                if (format != "svg") continue;
                CHECK(file.find("</text>") != std::string::npos);
                CHECK(file.find("<script") == std::string::npos);
                CHECK(file.find('\x01') == std::string::npos);
            }
        }
    }
    CHECK_THAT(showcase.read("run/heat-map.svg"), Contains("value&lt;script&gt;"));
    // The header has the width and the height: 800 and 600.
    CHECK(showcase.read("run/power.png").substr(16, 8) == std::string("\0\0\3\x20\0\0\2\x58", 8));
}

TEST_CASE("a picture depends on its options, and not on the desktop", "[plot]") {
    if (!canDraw()) return;
    const Showcase showcase;
    REQUIRE(showcase.hone({"plot", "a.db", "effect", "-o", "plain.svg"}).out == "plain.svg\n");
    const CommandOutput elsewhere =
        showcase.hone({"plot", "a.db", "effect", "-o", "é b.SVG"},
                      {"DISPLAY=no display", "QT_QPA_PLATFORM=xcb", "QT_SCALE_FACTOR=2"});
    REQUIRE(elsewhere.err.empty());
    CHECK(showcase.read("é b.SVG") == showcase.read("plain.svg"));

    REQUIRE(
        showcase
            .hone({"plot", "a.db", "effect", "-o", "dark.svg", "--theme", "dark", "-x", "layout"})
            .failure.empty());
    CHECK_THAT(showcase.read("dark.svg"), Contains("#1d1f23") && Contains(">layout<"));
    CHECK_THAT(showcase.read("plain.svg"), !Contains("#1d1f23") && Contains(">block<"));
}

TEST_CASE("choices, the filter, the baseline and the range reach the figure", "[plot]") {
    const Showcase showcase;
    Subject subject = newestSubject(showcase.database);
    CHECK(subject.id == 2);
    const Picture usual = pictureNamed(subject, "scatter", {});
    CHECK(usual.figures[0].x.label == "Registers");
    CHECK(marksIn(usual, Tone::Plain) == 12);
    CHECK(marksIn(usual, Tone::Baseline) == 0);

    subject.filter = "block == 32";
    subject.baseline = {"1"};
    subject.result = 5;
    const Picture chosen =
        pictureNamed(subject, "scatter", {.choices = {{"x", "time_ms"}}, .range = {{1, 100}}});
    CHECK(chosen.figures[0].x.unit == "ms");
    CHECK(chosen.figures[0].region.x.high == 100);
    CHECK(marksIn(chosen, Tone::Plain) == 4);
    CHECK(marksIn(chosen, Tone::Baseline) > 0);
    CHECK_THAT(pictureNamed(subject, "samples", {}).figures[0].x.label, Contains("#5"));

    CHECK(newestSubject(showcase.database, "waves").kind == Subject::Kind::Profile);
    CHECK_THAT(showcase.hone({"plot", "a.db", "--list"}).out,
               StartsWith("Plots of run 2") && Contains("block [layout]"));
}

TEST_CASE("a plot that cannot be made is refused with the reason", "[plot]") {
    const Showcase showcase;
    create_symlink(showcase.database, showcase.path() / "link.png");
    const std::string before = showcase.read("a.db");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"efect", "-o", "a.png"}, "did you mean 'effect'"},
        {{"waves", "--run", "1", "-o", "a.png"}, "a run has no plot 'waves'"},
        {{"effect", "--run", "9", "-o", "a.png"}, "it has no run 9"},
        {{"effect", "-x", "tile", "-o", "a.png"}, "which has block, layout"},
        {{"effect", "-y", "block", "-o", "a.png"}, "no choice of 'y'"},
        {{"effect", "-o", "a.gif"}, "must end in .png, .svg or .pdf"},
        {{"effect", "--range", "2", "1", "-o", "a.png"}, "to a greater one"},
        {{"effect", "--filter", "tile > 1", "-o", "a.png"}, "tile"},
        {{"samples", "--result", "14", "-o", "a.png"}, "it has 13"},
        {{"speed-up", "--baseline", "best", "-o", "a.png"}, "no variant or device 'best'"},
        {{"-o", "a.png"}, "name the plot"},
        {{"-o", "a.db"}, "would overwrite this database"},
        {{"effect", "-o", "link.png"}, "would overwrite this database"}};
    for (auto [words, reason] : cases) {
        words.insert(words.begin(), {"plot", "a.db"});
        const CommandOutput output = showcase.hone(words);
        CHECK_THAT(output.err, Contains(reason));
        CHECK(output.failure == "exit status 2");
    }
    const CommandOutput empty =
        showcase.hone({"plot", "a.db", "effect", "--filter", "block < 0", "-o", "a.png"});
    CHECK_THAT(empty.err, Contains("No correct result passes the filter"));
    CHECK(empty.failure == "exit status 1");
    CHECK_FALSE(exists(showcase.path() / "a.png"));
    CHECK((showcase.read("a.db") == before));
}
