#include "core/search/strategy.h"

#include <catch2/catch.hpp>
#include <set>

using namespace hone;

namespace {

using Configurations = std::vector<Configuration>;

/// Parameters a, b and so on with the values 0 to 9, where a < b.
Space makeSpace(int count) {
    std::vector<Parameter> parameters(
        count, {"", std::get<Value::List>(Expression("range(10)").evaluate({}).data)});
    for (int at = 0; at < count; ++at) parameters[at].name = std::string(1, 'a' + at);
    return {parameters, {Expression("a < b")}, {}};
}

Configurations run(Strategy& strategy, std::size_t most = 1000) {
    Configurations tried;
    while (tried.size() < most) {
        const auto next = strategy.ask();
        if (!next) break;
        strategy.tell(*next, {1.0});
        tried.push_back(*next);
    }
    return tried;
}

Configurations run(const SearchOptions& options, int parameters = 2) {
    return run(*makeStrategy(makeSpace(parameters), options));
}

}  // namespace

TEST_CASE("exhaustive and random search try everything once") {
    const Configurations all = run({"exhaustive"});
    CHECK(std::set(all.begin(), all.end()).size() == 45);
    CHECK(std::ranges::is_sorted(all));
    const Configurations shuffled = run({"random", 1});
    CHECK(std::ranges::is_permutation(shuffled, all));
    CHECK(shuffled == run({"random", 1}));
    CHECK(shuffled != run({"random", 2}));
}

TEST_CASE("random search doesn't repeat itself in a space of any size") {
    const Configurations tried = run({"random"}, GENERATE(4, 15, 25));
    CHECK(std::set(tried.begin(), tried.end()).size() == 1000);
    CHECK(std::ranges::all_of(tried, [](const Configuration& one) { return one[0] < one[1]; }));
}

TEST_CASE("auto is exhaustive where the space fits the budget") {
    CHECK(run({"auto", 3}) == run({"exhaustive"}));
    CHECK(run({"auto", 3, 45}) == run({"exhaustive"}));
    CHECK_FALSE(std::ranges::is_sorted(run({"auto", 3, 44})));
    CHECK_FALSE(std::ranges::is_sorted(run({"auto", 3, openEnded})));
}

TEST_CASE("every strategy covers a space once, however many proposals are pending") {
    const SearchOptions options{GENERATE(from_range(strategyNames())), 5, openEnded};
    const Configurations all = run({"exhaustive"});
    CHECK(std::ranges::is_permutation(run(options), all));
    const auto strategy = makeStrategy(makeSpace(2), options);
    Configurations pending;
    while (const auto next = strategy->ask()) pending.push_back(*next);
    CHECK(std::ranges::is_permutation(pending, all));
}

TEST_CASE("what was told is never proposed") {
    const auto strategy =
        makeStrategy(makeSpace(2), {GENERATE(from_range(strategyNames())), 0, 44});
    strategy->tell({3, 4}, {});
    const Configurations tried = run(*strategy);
    CHECK(tried.size() == 44);
    CHECK(std::ranges::count(tried, Configuration{3, 4}) == 0);
    CHECK_FALSE(strategy->ask());
}

TEST_CASE("a list is followed in order, without its repeats") {
    const auto strategy = makeListStrategy({{2}, {0}, {2}, {5}, {1}});
    strategy->tell({5}, {2.0});
    CHECK(run(*strategy) == Configurations{{2}, {0}, {1}});
}

TEST_CASE("an unknown strategy gets a suggestion") {
    CHECK_THROWS_WITH(run({"randon"}), Catch::Contains("did you mean 'random'"));
}
