#include <catch2/catch.hpp>
#include <set>

#include "core/search/pareto.h"
#include "tests/core/search/landscape.h"

using namespace hone;
using namespace hone::test;

namespace {

Costs valley(const Configuration& one) {
    return {bowl(one, {2, 7, 4, 6})};
}

const Replay& valleyReplay() {
    static const Replay replay(record(valley));
    return replay;
}

}  // namespace

TEST_CASE("learners find one optimum in 9,000 long before chance would") {
    CHECK(triesUntil(valleyReplay(), {"auto"}, {1}) < 60);
    for (const char* name : {"genetic", "annealing", "local"}) {
        CAPTURE(name);
        CHECK(triesUntil(valleyReplay(), {name}, {1}) < 300);
    }
}

TEST_CASE("a seed decides a learner's path") {
    const char* name = GENERATE("auto", "genetic", "annealing", "local");
    const auto path = [&](std::uint64_t seed) {
        std::vector<Configuration> tried;
        for (const Observation& one : valleyReplay().run({name, seed, 40, 1, 4}))
            tried.push_back(one.configuration);
        return tried;
    };
    CHECK(path(1) == path(1));
    CHECK(path(1) != path(2));
}

TEST_CASE("auto copes with costs that are negative, or cross zero") {
    const double shift = GENERATE(-1.0, -2.0, -12.0);
    const Replay replay(
        record([&](const Configuration& one) { return Costs{valley(one)[0] + shift}; }));
    CHECK(triesUntil(replay, {"auto"}, {1 + shift}) < 100);
}

TEST_CASE("auto learns where configurations fail") {
    const Costs failure = GENERATE(Costs{}, Costs{NAN});
    const auto fails = [](const Configuration& one) { return one[2] > 4 || one[3] < 3; };
    const Replay replay(
        record([&](const Configuration& one) { return fails(one) ? failure : valley(one); }));
    CHECK(triesUntil(replay, {"auto"}, {1}) < 120);
    // Chance would fail 65 times.
    CHECK(std::ranges::count_if(replay.run({"auto", 0, 100}), fails, &Observation::configuration) <
          40);
}

TEST_CASE("earlier results speed auto up, and misleading ones don't stop it") {
    const auto triesAfter = [](const Landscape& earlier, std::size_t stride = 1) {
        const Recording all = record(earlier);
        Prior prior;
        for (std::size_t at = 0; at < all.results.size(); at += stride)
            prior.push_back(all.results[at]);
        return triesUntil(valleyReplay(), {.priors = {prior}}, {1});
    };
    const std::size_t alone = triesUntil(valleyReplay(), {}, {1});
    CHECK(triesAfter(valley) == 1);
    CHECK(triesAfter(
              [](const Configuration& one) {
                  return Costs{3 * bowl(one, {2, 7, 5, 6})};
              },
              31) < alone);
    CHECK(triesAfter([](const Configuration& one) { return Costs{1 / valley(one)[0]}; }) <
          2 * alone);
    CHECK(triesAfter([](const Configuration&) { return Costs(); }) < 2 * alone);
}

TEST_CASE("an earlier result outside the constraints is never proposed") {
    const Prior prior{{{3, 3, 3, 3}, {0.1}}, {{1, 2, 3, 4}, {5}}};
    // Replay throws for a proposal that it has no result for.
    CHECK(valleyReplay().run({.budget = 20, .priors = {prior}}).size() == 20);
}

TEST_CASE("with two objectives auto finds much of the front") {
    const Recording recording = record([](const Configuration& one) {
        return Costs{bowl(one, {1, 7, 4, 6}), bowl(one, {8, 5, 4, 6}) - 1};
    });
    std::vector<Costs> all;
    for (const Observation& one : recording.results) all.push_back(one.costs);
    std::set<Costs> front;
    for (const std::size_t at : paretoFront(all)) front.insert(all[at]);
    std::set<Costs> missed = front;
    for (const Observation& one : Replay(recording).run({"auto", 0, 150, 2, 4}))
        missed.erase(one.costs);
    CHECK(front.size() >= 8);
    CHECK(missed.size() <= front.size() / 4);
}

TEST_CASE("with no budget auto stops by itself, and says why") {
    const bool working = GENERATE(true, false);
    const auto strategy = makeStrategy(valleyReplay().space(), {});
    CHECK(strategy->ending().empty());
    std::vector<Costs> told;
    // Results that it never proposed count too, as when a run resumes.
    for (const auto next = valleyReplay().space().shuffle(0); !working && told.size() < 990;)
        strategy->tell(*next(), told.emplace_back());
    while (const auto next = strategy->ask())
        strategy->tell(*next, told.emplace_back(working ? valley(*next) : Costs()));
    CHECK(told.size() <= (working ? 250 : 1000));
    CHECK(std::ranges::count(told, Costs{1}) == (working ? 1 : 0));
    CHECK_THAT(strategy->ending(), Catch::Contains(working ? "gained less than 1%" : "failed"));
}

TEST_CASE("learners make headway in a constrained space of 10^15 points") {
    const Space space(lettered(15, "range(10)"), {Expression("a + b == c"), Expression("d < e")},
                      {});
    const Configuration lowest{2, 3, 5, 1, 8, 2, 7, 2, 7, 2, 7, 2, 7, 2, 7};
    const auto bestOf = [&](const char* name) {
        const auto strategy = makeStrategy(space, {name, 0, 200});
        double best = INFINITY;
        for (int tried = 0; tried < 200; ++tried) {
            const Configuration next = strategy->ask().value();
            if (!space.contains(next)) FAIL(name << " broke a constraint");
            strategy->tell(next, {bowl(next, lowest)});
            best = std::min(best, bowl(next, lowest));
        }
        return best - 1;
    };
    const double chance = bestOf("random");
    CHECK(bestOf("auto") < chance / 4);
    for (const char* name : {"genetic", "annealing", "local"}) CHECK(bestOf(name) < chance);
}

TEST_CASE("auto takes parameters of every kind") {
    std::vector<Parameter> parameters;
    for (const char* values :
         {"['x', 'yy', 'z']", "[False, True]", "[-1e300, 0, 1e300]", "range(1, 5000)", "[7]"})
        parameters.push_back(lettered(1, values).front());
    for (Parameter& one : parameters) one.name += std::to_string(&one - parameters.data());
    parameters[3].name = "BLOCK_SIZE_X";
    const auto strategy = makeStrategy(Space(parameters, {}, {}), {"auto", 0, 60});
    double best = INFINITY;
    for (int tried = 0; tried < 60; ++tried) {
        const Configuration next = strategy->ask().value();
        const double cost = bowl(next, {1, 0, 2}) + std::abs(std::log((next[3] + 1) / 96.0)) / 10;
        strategy->tell(next, {cost});
        best = std::min(best, cost);
    }
    CHECK(best < 1.02);
}
