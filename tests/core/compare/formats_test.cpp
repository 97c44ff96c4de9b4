#include <catch2/catch.hpp>

#include "core/compare/comparison_formats.h"

namespace hone::test {
namespace {

Comparison comparisonNamed(const std::string& name) {
    const Change slower{.kernel = name,
                        .device = name,
                        .objective = builtinMetrics()[metric::Time],
                        .before = ComparedValue{.objective = {1, 0}},
                        .after = ComparedValue{.objective = {2, 0}},
                        .rise = 1,
                        .noise = 0.02,
                        .verdict = Verdict::Regressed,
                        .alarming = true,
                        .remarks = {name}};
    return {name, name, {}, {slower, {.kernel = "other", .verdict = Verdict::Added}}, {name}};
}

}  // namespace

TEST_CASE("Names stay text in Markdown") {
    const std::string text = toMarkdown(comparisonNamed("<b>a|b\n*c* [d](e) @f"));
    const std::string name = R"(&lt;b&gt;a\|b \*c\* \[d\](e) @&#8203;f)";
    CHECK_THAT(text, Catch::StartsWith("### Failed: 1 regressed, 1 added.\n"));
    CHECK_THAT(text, Catch::Contains("| " + name + " | " + name +
                                     " | 1.000 ms | 2.000 ms | +100.0% | ±2.0% | **regressed** | " +
                                     name + " |\n"));
    CHECK_THAT(text, !Catch::Contains("<b>"));
}

TEST_CASE("Markdown fits a comment, however long the comparison is") {
    Comparison comparison = comparisonNamed("k");
    comparison.changes.resize(2000, comparison.changes[0]);
    comparison.changes.resize(4000, {.kernel = "steady"});
    const std::string text = toMarkdown(comparison);
    CHECK(text.size() < 65536);
    CHECK_THAT(text, Catch::Contains("1999 regressed") && Catch::Contains(" more.\n"));
}

TEST_CASE("Names stay text in JUnit") {
    const std::string text = toJUnit(comparisonNamed("<b>\"&\x1b\xff\uFFFFé"));
    CHECK_THAT(text, Catch::Contains("name=\"&#60;b&#62;&#34;&#38; \uFFFD\uFFFDé\""));
    CHECK_THAT(text, Catch::Contains(R"(tests="2" failures="1" errors="0" skipped="1")"));
    CHECK_THAT(text, !Catch::Contains("<b>"));
}

}  // namespace hone::test
