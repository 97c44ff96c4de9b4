#include "core/compare/noise.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "core/compare/judge.h"
#include "core/measure/statistics.h"

namespace hone::test {
namespace {

/// Of a kernel whose processes differ by 0.3%, and its samples by 0.2%.
Showing drawShowing(std::mt19937& random, double milliseconds) {
    std::normal_distribution normal;
    const double level = milliseconds * (1 + 0.003 * normal(random));
    std::vector<float> samples(5);
    for (float& sample : samples) sample = static_cast<float>(level * (1 + 0.002 * normal(random)));
    return {.uuid = std::to_string(random()),
            .observation = observeTime(estimate(samples), Clocked::Reps, false)};
}

}  // namespace

TEST_CASE("False alarms stay rare among many kernels, and a 3% slowdown shows") {
    const std::size_t kernels = GENERATE(1, 100);
    std::mt19937 random(1);
    int alarms = 0;
    int caught = 0;
    for (int round = 0; round < 100; ++round) {
        std::vector<Showing> showings;
        for (std::size_t at = 0; at < 2 * kernels + 2; ++at)
            showings.push_back(drawShowing(random, at == 1 ? 1.03 : 1));
        std::vector<Pairing> pairings;
        for (std::size_t at = 0; at < showings.size(); at += 2)
            pairings.push_back({{&showings[at], 1}, {&showings[at + 1], 1}});
        const std::vector<Change> changes = judgePairings(pairings, {});
        caught += changes[0].alarming ? 1 : 0;
        alarms += std::ranges::any_of(std::span(changes).subspan(1), &Change::alarming) ? 1 : 0;
    }
    CHECK(alarms <= 2);
    CHECK(caught >= 90);
}

TEST_CASE("Swapping the sides swaps regressions and improvements") {
    std::mt19937 random(2);
    std::uniform_real_distribution slowdown(1.0, 1.04);
    int regressions = 0;
    for (int round = 0; round < 300; ++round) {
        const std::array sides{drawShowing(random, 1), drawShowing(random, slowdown(random))};
        const std::array<Pairing, 2> pairings{
            {{{sides.data(), 1}, {&sides[1], 1}}, {{&sides[1], 1}, {sides.data(), 1}}}};
        const std::vector<Change> changes = judgePairings(pairings, {});
        regressions += changes[0].verdict == Verdict::Regressed ? 1 : 0;
        REQUIRE((changes[0].verdict == Verdict::Regressed) ==
                (changes[1].verdict == Verdict::Improved));
    }
    CHECK(regressions > 100);
    CHECK(regressions < 250);
}

TEST_CASE("Repeats narrow a short kernel's noise, but not below that of a long one") {
    const NoisyValue brief = observeTime({0.005, 0}, Clocked::Launch, false);
    CHECK(combineRepeats(std::vector(4, brief)).drift == Approx(brief.drift / 2));
    CHECK(combineRepeats(std::vector(100, brief)).drift ==
          observeTime({1, 0}, Clocked::Launch, false).drift);
    CHECK(combineRepeats(std::vector(3, observeTime({0.01, 0}, Clocked::Launch, true))).drift <
          0.1);
}

}  // namespace hone::test
