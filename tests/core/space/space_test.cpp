#include "core/space/space.h"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/files.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

Parameter parameter(const std::string& name, const std::string& values) {
    return {name, std::get<Value::List>(Expression(values).evaluate({}).data)};
}

/// Each constraint is on the line of its number.
Space makeSpace(const std::vector<Parameter>& parameters, const std::vector<std::string>& texts) {
    std::vector<Expression> constraints;
    constraints.reserve(texts.size());
    for (const std::string& text : texts) {
        constraints.emplace_back(text,
                                 Location{"k.toml", static_cast<int>(constraints.size()) + 1});
    }
    return {parameters, constraints, {{"n", {std::int64_t{4}}}}};
}

/// p0, p1 and so on.
std::vector<Parameter> numbered(int count, const std::string& values) {
    std::vector<Parameter> parameters(count);
    for (int at = 0; at < count; ++at) parameters[at] = parameter(fmt::format("p{}", at), values);
    return parameters;
}

/// `term` for the numbers below `count`, joined by `glue`.
std::string series(int count, const std::string& term, const std::string& glue) {
    std::string text;
    for (int at = 0; at < count; ++at)
        text += (at > 0 ? glue : "") + fmt::format(fmt::runtime(term), at, at + 1);
    return text;
}

std::vector<Configuration> take(const Space::Walk& walk, std::size_t most = -1) {
    std::vector<Configuration> all;
    while (all.size() < most) {
        auto next = walk();
        if (!next) break;
        all.push_back(*next);
    }
    return all;
}

std::vector<Configuration> sorted(std::vector<Configuration> configurations) {
    std::ranges::sort(configurations);
    return configurations;
}

std::vector<Configuration> cartesianProduct(const std::vector<Parameter>& parameters) {
    std::vector<Configuration> all(1);
    for (const Parameter& next : parameters) {
        for (const Configuration& start : std::exchange(all, {})) {
            for (std::uint32_t value = 0; value < next.values.size(); ++value)
                all.emplace_back(start).push_back(value);
        }
    }
    return all;
}

bool satisfies(const std::vector<Parameter>& parameters, const std::vector<Expression>& constraints,
               const Configuration& configuration) {
    Scope scope{{"n", {std::int64_t{4}}}};
    bindValues(parameters, configuration, scope);
    try {
        return std::ranges::all_of(constraints,
                                   [&](const Expression& one) { return one.holds(scope); });
    } catch (const InputError& error) {
        if (!error.cause().ends_with("division by zero")) throw;
        return false;
    }
}

std::string oneOf(const std::vector<std::string>& choices) {
    return *rc::gen::elementOf(choices);
}

std::string randomTerm(int depth) {
    if (depth == 0) return oneOf({"p0", "p1", "p2", "p3", "p4", "n", "2", "len(mode)"});
    const std::string form =
        oneOf({"{}", "({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} // {})", "({} % {})",
               "min({}, {})", "max([{}, {}])", "sum([{}, {}, 1])", "abs({})", "({} or {})",
               "({} and {})", "({} if mode == 'a' else {})", "[{}, {}][mode > 'a']"});
    return fmt::format(fmt::runtime(form), randomTerm(depth - 1), randomTerm(depth - 1));
}

std::string randomConstraint() {
    const std::string form = oneOf(
        {"{} <= {}", "{} != {}", "{} <= {} <= 6", "{} or not {}", "{} in (1, 2, {})",
         "{} >= 0 and {} < 9", "mode and {} > {} or mode == 'bc'", "any(k > {} for k in [3, {}])"});
    return fmt::format(fmt::runtime(form), randomTerm(*rc::gen::element(0, 1, 2)),
                       randomTerm(*rc::gen::element(0, 1)));
}

}  // namespace

TEST_CASE("a space agrees with brute force") {
    CHECK(rc::check([] {
        std::vector<Parameter> parameters;
        for (const char* name : {"p0", "p1", "p2", "p3", "p4"}) {
            parameters.push_back(parameter(
                name, oneOf({"[3]", "range(3)", "[4, 1, 2]", "[-2, 0.5, 1]", "[False, True]"})));
        }
        parameters.push_back(parameter("mode", "['a', 'bc', '']"));
        std::vector<std::string> texts(*rc::gen::element(1, 2, 3, 4));
        std::ranges::generate(texts, randomConstraint);
        const std::vector<Expression> constraints(texts.begin(), texts.end());

        const std::vector<Configuration> all = cartesianProduct(parameters);
        std::vector<Configuration> valid = all;
        std::erase_if(valid, [&](const Configuration& one) {
            return !satisfies(parameters, constraints, one);
        });
        if (valid.empty()) {
            RC_ASSERT_THROWS_AS(makeSpace(parameters, texts), InputError);
            return;
        }
        const Space space = makeSpace(parameters, texts);
        RC_ASSERT(space.size().text() == std::to_string(valid.size()));
        RC_ASSERT(space.cartesianSize().text() == std::to_string(all.size()));
        RC_ASSERT(take(space.enumerate()) == valid);
        RC_ASSERT(sorted(take(space.shuffle(valid.size()))) == valid);
        RC_ASSERT(space.at(valid.size() / 2) == valid[valid.size() / 2]);
        for (const Configuration& one : all)
            RC_ASSERT(space.contains(one) == std::ranges::binary_search(valid, one));
    }));
}

TEST_CASE("a listed space holds exactly its list") {
    CHECK(rc::check([] {
        const std::vector parameters = numbered(*rc::gen::element(1, 2, 4), "range(3)");
        const std::vector<Configuration> all = cartesianProduct(parameters);
        const auto listed = *rc::gen::nonEmpty(
            rc::gen::container<std::vector<Configuration>>(rc::gen::elementOf(all)));
        const std::set distinct(listed.begin(), listed.end());
        const Space space = Space::of(parameters, listed);
        RC_ASSERT(take(space.enumerate()) == std::vector(distinct.begin(), distinct.end()));
        for (const Configuration& one : all)
            RC_ASSERT(space.contains(one) == distinct.contains(one));
    }));
    CHECK_THROWS_AS(Space::of(numbered(2, "range(3)"), {}), InputError);
}

TEST_CASE("a space in another order of parameters is still complete") {
    const std::vector parameters = numbered(4, "range(1, 31)");
    const std::vector<std::string> texts{"(p0 * 31 + p1) * p2 % 97 > p3", "p3 * p2 == 30",
                                         "p1 % p3 == 0"};
    const std::vector<Expression> constraints(texts.rbegin(), texts.rend());
    std::vector<Configuration> valid = cartesianProduct(parameters);
    std::erase_if(valid, [&](const Configuration& one) {
        return (one[2] + 1) * (one[3] + 1) != 30 || !satisfies(parameters, constraints, one);
    });
    const std::vector<Configuration> listed = take(makeSpace(parameters, texts).enumerate());
    CHECK(listed != valid);
    CHECK(sorted(listed) == valid);
}

TEST_CASE("draws and shuffles are uniform") {
    const Space space = makeSpace(numbered(2, "range(4)"), {"p1 <= p0"});
    Random random;
    std::map<Configuration, int> drawn;
    std::map<Configuration, int> first;
    for (int seed = 0; seed < 10'000; ++seed) {
        ++drawn[space.sample(random)];
        ++first[take(space.shuffle(seed), 1).front()];
    }
    for (const auto& counts : {drawn, first}) {
        CHECK(counts.size() == 10);
        for (const auto& entry : counts) CHECK(entry.second == Approx(1000).margin(120));
    }
}

TEST_CASE("huge spaces are counted exactly where partial results repeat") {
    // Stars and bars: C(9 + 18, 18).
    CHECK(
        makeSpace(numbered(18, "range(10)"), {series(18, "p{}", " + ") + " <= 9"}).size().text() ==
        "4686825");
    const Space chain = makeSpace(numbered(16, "range(10)"), {series(15, "p{} != p{}", " and ")});
    CHECK(chain.size().text() == "2058911320946490");  // 10 * 9^15
    CHECK(chain.at(2058911320946489) ==
          Configuration{9, 8, 9, 8, 9, 8, 9, 8, 9, 8, 9, 8, 9, 8, 9, 8});
    CHECK_THROWS_AS(chain.at(2058911320946490), Error);

    const Space beyond = makeSpace(numbered(30, "range(10)"), {"p0 < 5"});
    CHECK(beyond.size().text() == "5.0e29");
    CHECK(beyond.at(73).back() == 3);
    CHECK(beyond.contains(take(beyond.shuffle(1), 1).front()));
}

TEST_CASE("a space that cannot be counted is estimated, drawn from and listed") {
    const std::vector parameters = numbered(16, "range(10)");
    const std::vector<std::string> texts{"sorted([" + series(16, "p{}", ", ") + "])[0] > 0",
                                         "p0 != p1"};
    const std::vector<Expression> constraints(texts.begin(), texts.end());
    const Space space = makeSpace(parameters, texts);
    CHECK(space.size().text().starts_with("about 1."));
    CHECK(static_cast<double>(space.size().value) == Approx(8 * std::pow(9, 15)).epsilon(0.05));
    const std::vector<Configuration> listed = take(space.enumerate(), 200);
    CHECK(std::set(listed.begin(), listed.end()).size() == 200);
    for (const Configuration& one : listed)
        CHECK((space.contains(one) && satisfies(parameters, constraints, one)));
    CHECK_FALSE(space.contains(Configuration(16, 1)));

    // Only one attempt in five or six passes the first constraint.
    Random random;
    CHECK(space.samples(random, 100).size() == Approx(74).margin(10));
    CHECK(space.samples(random, 100, 90).size() == 90);
}

TEST_CASE("an empty space names the constraint to blame") {
    const std::vector parameters = numbered(3, "range(1, 5)");
    CHECK_THROWS_WITH(makeSpace(parameters, {"p0 > 2", "p2 > 1", "p0 * p1 < 3", "p1 > 1"}),
                      "k.toml:3: in 'p0 * p1 < 3': no configuration satisfies this constraint "
                      "together with those before it");
    CHECK_THROWS_WITH(makeSpace(parameters, {"p0 < p1", "p1 > 9"}),
                      "k.toml:2: in 'p1 > 9': no configuration satisfies this constraint");
    CHECK_THROWS_WITH(makeSpace(parameters, {"p0 > 1", "n > 4"}), Contains("k.toml:2"));
}

TEST_CASE("a constraint that fails is an error, unless another rules that configuration out") {
    const std::vector parameters = numbered(2, "[1, 70]");
    CHECK_THROWS_WITH(makeSpace(parameters, {"2 ** p0 > p1"}),
                      Contains("k.toml:1") && Contains("64-bit integer, where p0=70"));
    CHECK(makeSpace(parameters, {"2 ** p0 > 0", "p0 < p1"}).size().text() == "1");
    CHECK_THROWS_WITH(makeSpace(parameters, {"p0 < P1"}), Contains("did you mean 'p1'"));
    CHECK_THROWS_WITH(makeSpace({parameter("tile", "[]")}, {}), Contains("'tile' has no values"));
}

TEST_CASE("with no parameters there is one configuration") {
    const Space space = makeSpace({}, {"n == 4"});
    CHECK(take(space.enumerate()) == std::vector<Configuration>(1));
    CHECK(take(space.shuffle(3)).size() == 1);
    CHECK_FALSE(space.contains({0}));
}

TEST_CASE("counts are written in full, or rounded where they are estimates") {
    CHECK(Count{4362}.text() == "4362");
    CHECK(Count{4362, false}.text() == "about 4400");
    CHECK(Count{3.14e7, false}.text() == "about 3.1e7");
    CHECK(Count{1.23e15, false}.text() == "about 1.2e15");
}

TEST_CASE("published spaces have their published sizes") {
    const auto folder = test::sharedData("space-definitions");
    if (!folder) return;
    for (const char* name : {"atf_prl_2x2", "atf_prl_8x8", "dedispersion", "gemm", "hotspot"}) {
        const auto file = nlohmann::json::parse(readFile(*folder / fmt::format("{}.json", name)));
        std::vector<Parameter> parameters;
        std::vector<std::string> texts;
        for (const auto& entry : file["ConfigurationSpace"]["TuningParameters"])
            parameters.push_back(parameter(entry["Name"], entry["Values"]));
        for (const auto& entry : file["ConfigurationSpace"]["Conditions"])
            texts.push_back(entry["Expression"]);
        const Space space = makeSpace(parameters, texts);
        INFO(name);
        CHECK(space.size().text() == file["Expected"]["ValidSize"].dump());
        CHECK(space.cartesianSize().text() == file["Expected"]["CartesianSize"].dump());
    }
}
