#include <rapidcheck.h>

#include <bit>
#include <catch2/catch.hpp>
#include <random>

#include "core/measure/bounds.h"
#include "core/measure/occupancy.h"
#include "core/measure/statistics.h"

using namespace hone;

namespace {

/// The test that bounds.h promises a device can make.
bool passes(float value, float expected, const Allowance& allowance) {
    std::uint32_t low = 0;
    std::uint32_t span = 0;
    makeBounds({ScalarType::Float32, &expected, 1}, nullptr, allowance, &low, &span);
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (std::signbit(value) ? ~bits : bits | 0x80000000U) - low <= span;
}

}  // namespace

TEST_CASE("bounds on ordered bits say what the tolerance says") {
    CHECK(rc::check([](float expected, std::int8_t steps) {
        const Allowance allowance{1e-3, 0.5};
        const auto value =
            static_cast<float>(expected + allowance.at(expected) * (steps + 0.5) / 64);
        RC_ASSERT(passes(value, expected, allowance) == (std::abs(steps + 0.5) < 64));
    }));
    CHECK(passes(-0.0F, 0, {}));
    CHECK(passes(NAN, -NAN, {}));
    CHECK(passes(-NAN, NAN, {}));
    CHECK(passes(INFINITY, INFINITY, {1e-3, 1}));
    CHECK_FALSE(passes(NAN, 1, {1, 1e30}));
    CHECK_FALSE(passes(INFINITY, NAN, {}));
    CHECK_FALSE(passes(3e38F, INFINITY, {1e-3, 1}));
}

TEST_CASE("the default tolerance passes reordered sums that cancel, but not a lost term") {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    std::vector<float> forward;
    std::vector<float> backward;
    for (int sum = 0; sum < 200; ++sum) {
        std::vector<float> terms(4096);
        for (float& term : terms) term = normal(random);
        forward.push_back(std::accumulate(terms.begin(), terms.end(), 0.0F));
        backward.push_back(std::accumulate(terms.rbegin(), terms.rend(), 0.0F));
    }
    const Allowance allowance =
        elementAllowance({}, {ScalarType::Float32, forward.data(), forward.size()}, nullptr);
    for (std::size_t at = 0; at < forward.size(); ++at) {
        CHECK(passes(backward[at], forward[at], allowance));
        CHECK_FALSE(passes(backward[at] - 0.1F, forward[at], allowance));
    }
}

TEST_CASE("the interval covers the true time about 95 times in 100, outliers or not") {
    std::mt19937 random(2);
    std::normal_distribution<float> noise(10, 0.1F);
    const int count = GENERATE(3, 10, 40);
    int covered = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::vector<float> samples(count);
        for (float& sample : samples) sample = noise(random);
        if (count == 40) samples[0] = 500;
        const Estimate time = estimate(samples);
        covered += std::abs(time.value - 10) <= time.error ? 1 : 0;
    }
    CHECK(covered == Approx(1900).margin(50));
}

TEST_CASE("sampling stops early for the hopeless, and goes on for a noisy leader") {
    const std::vector<float> noisy{0.010F, 0.012F, 0.011F, 0.013F, 0.009F};
    CHECK(samplesWanted(std::span(noisy).first(2), 0.005, 1) == 0);
    CHECK(samplesWanted(noisy, 0.011, 1) > 0);
    CHECK(samplesWanted(noisy, 0.011, 25) == 0);
    CHECK(samplesWanted(noisy, unknown, 1) > 0);
    CHECK(samplesWanted(std::vector<float>(5, 0.01F), 0.01, 1) == 0);
}

TEST_CASE("occupancy names what limits it") {
    const MultiprocessorLimits hopper{2048, 32, 65536, 228 * 1024, 1024, 32};
    const auto found = [&](int threads, double registers, double shared) {
        const Occupancy result = occupancy(hopper, threads, registers, shared);
        return std::pair(result.percent, result.limiter);
    };
    CHECK(found(256, 32, 0) == std::pair(100.0, Limiter::Threads));
    CHECK(found(256, 33, 0) == std::pair(75.0, Limiter::Registers));
    CHECK(found(128, 32, 48 * 1024) == std::pair(25.0, Limiter::SharedMemory));
    CHECK(found(32, 16, 0) == std::pair(50.0, Limiter::Blocks));
}
