#include "core/data/fill.h"

#include <sched.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>
#include <set>

using namespace hone;
using Kind = Fill::Kind;

namespace {

Fill recipe(Kind kind, const char* first, const char* second) {
    return {.kind = kind, .first = Expression(first), .second = Expression(second), .seed = 7};
}

std::vector<double> drawn(const Fill& fill, ScalarType type, std::size_t count = 50001) {
    std::vector<std::uint64_t> storage(count);
    generate(fill, {{"n", {std::int64_t{5}}}}, {}, type, count, storage.data());
    std::vector<double> numbers(count);
    loadScalars({type, storage.data(), count}, 0, count, numbers.data());
    return numbers;
}

double mean(const std::vector<double>& numbers) {
    return std::reduce(numbers.begin(), numbers.end()) / static_cast<double>(numbers.size());
}

}  // namespace

TEST_CASE("uniform values stay in their range after rounding to the type") {
    const ScalarType type = GENERATE(ScalarType::Float16, ScalarType::BFloat16, ScalarType::Float32,
                                     ScalarType::Float64);
    const auto numbers = drawn(recipe(Kind::Uniform, "0.3", "1"), type);
    CHECK(std::ranges::min(numbers) >= 0.3);
    CHECK(std::ranges::max(numbers) < 1);
    CHECK(mean(numbers) == Approx(0.65).margin(0.005));
}

TEST_CASE("float32 never rounds up to the upper bound") {
    const auto numbers = drawn(recipe(Kind::Uniform, "2**24 - 2", "2**24"), ScalarType::Float32);
    CHECK(std::set(numbers.begin(), numbers.end()) == std::set<double>{16777214, 16777215});
}

TEST_CASE("integers cover their range and leave out its end") {
    const auto numbers = drawn(recipe(Kind::Integers, "-2", "n - 2"), ScalarType::Int8);
    CHECK(std::set(numbers.begin(), numbers.end()) == std::set<double>{-2, -1, 0, 1, 2});
}

TEST_CASE("normal values have their mean and deviation") {
    auto numbers = drawn(recipe(Kind::Normal, "n", "2"), ScalarType::Float32);
    CHECK(mean(numbers) == Approx(5).margin(0.05));
    for (double& number : numbers) number = (number - 5) * (number - 5);
    CHECK(mean(numbers) == Approx(4).margin(0.1));
}

TEST_CASE("a sorted fill holds the values of the unsorted one") {
    Fill fill = recipe(Kind::Integers, "0", "10**6");
    auto expected = drawn(fill, ScalarType::Int32);
    std::ranges::sort(expected);
    fill.sorted = true;
    CHECK(drawn(fill, ScalarType::Int32) == expected);
}

TEST_CASE("values depend on the seed, and not on the number of cores") {
    Fill fill = recipe(Kind::Normal, "0", "1");
    const auto onAllCores = drawn(fill, ScalarType::Float64);

    cpu_set_t all;
    REQUIRE(sched_getaffinity(0, sizeof all, &all) == 0);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
    const auto onOneCore = drawn(fill, ScalarType::Float64);
    REQUIRE(sched_setaffinity(0, sizeof all, &all) == 0);

    CHECK(onOneCore == onAllCores);
    CHECK(std::set(onOneCore.begin(), onOneCore.end()).size() == onOneCore.size());
    ++fill.seed;
    CHECK(drawn(fill, ScalarType::Float64) != onAllCores);
}

TEST_CASE("a formula sees the index and the scope") {
    CHECK(drawn(recipe(Kind::Formula, "i * n", "0"), ScalarType::Int16, 3) ==
          std::vector<double>{0, 5, 10});
}

TEST_CASE("the C library's numbers can be sorted too") {
    Fill fill = recipe(Kind::CRandom, "4793", "0");
    auto numbers = drawn(fill, ScalarType::Float64);
    std::ranges::sort(numbers);
    fill.sorted = true;
    CHECK(drawn(fill, ScalarType::Float64) == numbers);
}

TEST_CASE("impossible fills are refused") {
    CHECK_THROWS_AS(drawn(recipe(Kind::Uniform, "500", "600"), ScalarType::Float8E4M3), InputError);
    CHECK_THROWS_AS(drawn(recipe(Kind::Uniform, "-600", "-500"), ScalarType::Float8E4M3),
                    InputError);
    CHECK_THROWS_AS(drawn(recipe(Kind::Uniform, "1", "1"), ScalarType::Float32), InputError);
    CHECK_THROWS_AS(drawn(recipe(Kind::Uniform, "0", "1e9"), ScalarType::Float16), InputError);
    CHECK_THROWS_AS(drawn(recipe(Kind::Integers, "0", "257"), ScalarType::UInt8), InputError);
    CHECK_THROWS_AS(drawn(recipe(Kind::Integers, "-1", "1"), ScalarType::UInt64), InputError);
    CHECK_THROWS_AS(drawn(recipe(Kind::Normal, "0", "-1"), ScalarType::Float32), InputError);
    CHECK_THROWS_WITH(drawn({.kind = Kind::File}, ScalarType::Int8, 3),
                      Catch::Contains("holds 0 int8 values"));
}
