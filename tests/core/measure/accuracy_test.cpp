#include "core/measure/accuracy.h"

#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <cmath>

using namespace hone;

namespace {

Errors errorsOf(const std::vector<double>& found, const std::vector<double>& reference,
                const std::uint8_t* mask = nullptr) {
    return measureErrors({ScalarType::Float64, found.data(), found.size()},
                         {ScalarType::Float64, reference.data(), reference.size()}, mask);
}

}  // namespace

TEST_CASE("errors are right for negative values, zeros and NaN") {
    const Errors plain = errorsOf({-3.5, 4, 0, NAN, -INFINITY}, {-3, 4, 0, NAN, -INFINITY});
    CHECK(plain[0] == 0.5);
    CHECK(plain[1] == Approx(0.5 / 3));
    CHECK(plain[2] == Approx(0.5 / std::sqrt(5)));
    CHECK(plain[3] == Approx(0.1));
    CHECK(errorsOf({1, 2}, {0, 2})[1] == Approx(1 / std::sqrt(2)));
    CHECK(errorsOf({0, 0}, {0, -0.0}) == Errors{});
    for (const double error : errorsOf({1, NAN}, {1, 2})) CHECK(std::isinf(error));
    for (const double error : errorsOf({1, 2}, {1, NAN})) CHECK(std::isinf(error));
    const std::array<std::uint8_t, 2> first{1, 0};
    CHECK(errorsOf({1, NAN}, {1, 2}, first.data()) == Errors{});
    CHECK(errorsOf({3e200}, {2e200})[3] == Approx(0.5));
}

TEST_CASE("relative errors don't change with the data's scale or sign") {
    CHECK(rc::check([](const std::vector<std::pair<std::int8_t, std::int8_t>>& pairs) {
        std::array<std::vector<double>, 4> sides;
        for (const auto& [found, wanted] : pairs) {
            sides[0].push_back(found);
            sides[1].push_back(wanted);
            sides[2].push_back(-1024.0 * found);
            sides[3].push_back(-1024.0 * wanted);
        }
        const Errors small = errorsOf(sides[0], sides[1]);
        const Errors large = errorsOf(sides[2], sides[3]);
        RC_ASSERT(large == (Errors{1024 * small[0], small[1], 1024 * small[2], small[3]}));
        RC_ASSERT(small[2] <= small[0]);
    }));
}
