#include <rapidcheck.h>

#include <catch2/catch.hpp>

#include "core/report/html_page.h"
#include "tests/core/report/showcase.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

std::size_t occurrences(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

/// It has each of these names as text, and refers to nothing outside itself.
void checkPage(const std::string& html, std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
        INFO(name);
        CHECK(occurrences(html, name + awkwardAsHtml) > 0);
    }
    for (const char* part : {"<script", "\x01", "\xff", "://", "url("})
        CHECK(occurrences(html, part) == 0);
    CHECK(occurrences(html, "src=\"") == occurrences(html, "src=\"data:image/"));
    CHECK(occurrences(html, "href=\"") == occurrences(html, "href=\"#"));
}

}  // namespace

TEST_CASE("a run's report tells the whole story, and its names and logs stay text", "[report]") {
    if (!canDraw()) return;
    const Showcase showcase;
    REQUIRE(showcase.hone({"report", "a.db", "--baseline", "1", "-o", "r.html"}).err.empty());
    const std::string html = showcase.read("r.html");
    checkPage(html, {"kernel", "card", "driver", "compiler", "label", "notes", "commit", "value",
                     "path", "source", "message", "log", "finding", "hot"});
    for (const char* part :
         {"Time: 2.000 ms", "3.00 times as fast as the default", "checked against the reference",
          "#define block 256", "Final round", "12 ok, 1 wrong", "+100.0%", "\n+2.000000\n"}) {
        INFO(part);
        CHECK(occurrences(html, part) > 0);
    }
    CHECK(occurrences(html, "<img") == plotsOfRun({}).size() + plotsOfProfile({}).size());
}

TEST_CASE("suite runs and profiles have reports too", "[report]") {
    if (!canDraw()) return;
    const Showcase showcase;
    const std::string suite = showcase.hone({"report", "a.db", "--suite", "1"}).out;
    checkPage(suite, {"suite", "card", "kernel", "variant", "parameters"});
    CHECK(occurrences(suite, ">4.00<") == 2);
    CHECK(occurrences(suite, "<img") == plotsOfSuite({}).size());
    checkPage(showcase.hone({"report", "a.db", "--profile", "1"}).out, {"finding", "hot"});
}

TEST_CASE("a comparison's report has the verdict, the plots and the changed sources", "[report]") {
    if (!canDraw()) return;
    const Showcase showcase;
    const std::string slower = showcase.hone({"report", "a.db", "--against", "1"}).out;
    checkPage(slower, {"kernel", "card", "notes", "path", "source"});
    CHECK(occurrences(slower, "Failed: 1 regressed") == 1);
    CHECK(occurrences(slower, "\n-1.000000\n+2.000000\n") == 1);
    CHECK(occurrences(slower, "<img") == 3);

    const Showcase other;
    const std::string tolerant =
        showcase
            .hone({"report", "a.db", "--run", "2", "--against", other.database, "--baseline", "1",
                   "--threshold", "150%"})
            .out;
    CHECK(occurrences(tolerant, "Passed") == 1);
    CHECK(occurrences(tolerant, "<img") == 3);
}

TEST_CASE("without hone-gui, both commands say what to install", "[report]") {
    Showcase showcase;
    copy_file(showcase.program, showcase.path() / "alone");
    showcase.program = showcase.path() / "alone";
    const CommandOutput plot = showcase.hone({"plot", "a.db", "effect", "-o", "a.png"});
    CHECK(plot.failure == "exit status 1");
    CHECK_THAT(plot.err, Contains("Install the package hone-gui"));

    const CommandOutput report = showcase.hone({"report", "a.db"});
    CHECK(report.failure.empty());
    CHECK_THAT(report.err, Contains("Install the package hone-gui"));
    CHECK_THAT(report.out, Contains("Final round") && Contains("Convergence: not drawn"));
}

TEST_CASE("a report never replaces a database", "[report]") {
    const Showcase showcase;
    create_symlink(showcase.database, showcase.path() / "link.html");
    for (const char* name : {"a.db", "link.html", "a.db-wal"})
        CHECK(showcase.hone({"report", "a.db", "-o", name}).failure == "exit status 2");
    CHECK(newestSubject(showcase.database).id == 2);
}

TEST_CASE("a long log is cut, also within a letter", "[report]") {
    HtmlPage page("", "");
    page.code("aé" + std::string(2046, 'z'), 2);
    CHECK_THAT(page.finish().html, Contains("<pre>a\uFFFD</pre>") && Contains("2.0 KiB more"));
}

TEST_CASE("no text can end an element or an attribute", "[report]") {
    CHECK(rc::check([](const std::string& text) {
        const std::string html = escapeHtml(text);
        RC_ASSERT(html.find_first_of("<>\"'") == std::string::npos);
        RC_ASSERT(occurrences(html, "&amp;") == occurrences(text, "&"));
        RC_ASSERT(occurrences(html, "&lt;") == occurrences(text, "<"));
    }));
    CHECK(escapeHtml("größe ≤ 1\n") == "größe ≤ 1\n");
}
