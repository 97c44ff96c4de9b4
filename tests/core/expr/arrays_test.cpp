#include "core/expr/arrays.h"

#include <catch2/catch.hpp>
#include <numeric>

using namespace hone;
using Catch::Contains;

namespace {

using Doubles = std::vector<double>;

const std::vector<float> x{1.5, -2, 4, 8};
const std::vector<std::int32_t> rows{0, 2, 2, 5};
const std::vector<std::uint8_t> columns{0, 3, 1, 2, 3};
const Arrays arrays{{"x", {ScalarType::Float32, x.data(), x.size()}},
                    {"r", {ScalarType::Int32, rows.data(), rows.size()}},
                    {"c", {ScalarType::UInt8, columns.data(), columns.size()}}};
const Scope constants{{"n", {std::int64_t{4}}}, {"x", {0.0}}, {"mode", {std::string("a")}}};

Doubles elements(const std::string& text, std::size_t count = 4,
                 const std::uint8_t* mask = nullptr) {
    Doubles out(count, -9);
    evaluateElements(Expression(text), constants, arrays, ScalarType::Float64, count, out.data(),
                     mask);
    return out;
}

std::string over(const std::string& text, const Arrays& buffers = arrays) {
    return evaluateOver(Expression(text), constants, buffers).literal();
}

}  // namespace

TEST_CASE("a branch that is not taken cannot fail") {
    CHECK(elements("x[i - 1] if i > 0 else 0") == Doubles{0, 1.5, -2, 4});
    CHECK(elements("i + 1 < n and x[i + 1]") == Doubles{-2, 4, 8, 0});
    CHECK(elements("i == 0 or 6 // i") == Doubles{1, 6, 3, 2});
    CHECK(elements("x[99] + 1 // 0 if i > n else 1") == Doubles{1, 1, 1, 1});
    CHECK(elements("i if mode == 'a' else x") == Doubles{0, 1, 2, 3});
}

TEST_CASE("masked elements are neither evaluated nor written") {
    const std::uint8_t mask[]{0, 1, 0, 7, 0};
    CHECK(elements("x[i] - x[i - 1]", 5, mask) == Doubles{-9, -3.5, -9, 4, -9});
}

TEST_CASE("loops run for each element, with bounds of their own") {
    CHECK(elements("sum((j + 1) * x[c[j]] for j in range(r[i], r[i + 1]))", 3) ==
          Doubles{17.5, 0, 50});
    CHECK(elements("max(x[i + d] for d in (-1, 1) if 0 <= i + d < len(x))") ==
          Doubles{-2, 4, 8, 4});
    CHECK(elements("sum([[1, 2], [3, 0.5]][a][b] * i for a in range(2) for b in range(2))") ==
          Doubles{0, 6.5, 13, 19.5});
    CHECK(elements("sum(v < x[i] for v in x)") == Doubles{1, 0, 2, 3});
    CHECK(elements("x[i] - min(x) + (i in range(1, 10**15, 2))") == Doubles{3.5, 1, 6, 11});
    CHECK(elements("sum(j for j in range(i))", 2000).back() == 1999 * 999);
}

TEST_CASE("floats follow IEEE, and integers are exact and wrap") {
    CHECK(elements("1 / i", 1)[0] == std::numeric_limits<double>::infinity());
    CHECK(elements("isnan(sqrt(x[i])) + isfinite(1 / 0)") == Doubles{0, 1, 0, 0});
    CHECK(over("max(sqrt(v) for v in x)") == "nan");
    std::vector<std::uint64_t> out(4);
    evaluateElements(Expression("i * 2**62 + 1"), {}, {}, ScalarType::UInt64, 4, out.data());
    CHECK(out[3] == 0xC000'0000'0000'0001);
}

TEST_CASE("errors name their cause and the first element") {
    CHECK_THROWS_WITH(elements("x[i + 2]"),
                      "in 'x[i + 2]': index 4 is outside 'x', which has 4 elements, at i = 2");
    CHECK_THROWS_WITH(elements("x[i - 1]"), Contains("index -1 is outside 'x'"));
    CHECK_THROWS_WITH(elements("1 // (i < 200001)", 400'000), Contains("by zero, at i = 200001"));
    CHECK_THROWS_WITH(elements("x + 1"), Contains("write x[i]"));
    CHECK_THROWS_WITH(elements("x[i / 2]"), Contains("needs an integer"));
    CHECK_THROWS_WITH(elements("X[i]"), Contains("did you mean 'x'"));
    CHECK_THROWS_WITH(elements("min(j for j in range(i))"), Contains("empty sequence, at i = 0"));
    CHECK_THROWS_WITH(elements("sum(range(i + 10**15))"), Contains("a loop cannot run more than"));
    CHECK_THROWS_WITH(over("x[i]"), Contains("unknown name 'i'"));
}

TEST_CASE("what would take hours is refused at once") {
    CHECK_THROWS_WITH(elements("sum(i + j for j in range(10**10))", 100'000),
                      Contains("e+15 steps"));
    CHECK_THROWS_WITH(over("sum(x[0] * j * k for j in range(10**8) for k in range(10**8))"),
                      Contains("the limit is 1e+14"));
    CHECK_NOTHROW(elements("sum(i + j for j in range(10**10)) if i < 0 else 1", 100'000));
}

TEST_CASE("a loop whose length varies counts with its typical length") {
    const auto refused = Contains("the limit is 1e+14");
    const std::string triangle = "sum(j for j in range(i * 10**5))";
    CHECK_THROWS_WITH(elements(triangle, 100'000), refused);
    CHECK_THROWS_WITH(over("sum(x[0] * k for j in range(10**8) for k in range(j))"), refused);

    std::vector<std::uint8_t> firstTwo(100'000);
    firstTwo[0] = firstTwo[1] = 1;
    CHECK(elements(triangle, firstTwo.size(), firstTwo.data())[1] == 4'999'950'000);
    CHECK(elements("sum(j for j in range(r[i], r[i + 1])) if i < 3 else 0") == Doubles{1, 0, 9, 0});
}

TEST_CASE("whole buffers reduce to one value") {
    CHECK(over("sum(x) / len(x)") == "2.875");
    CHECK(over("all(x) and not all(r) and 3 in c") == "True");
    CHECK(over("[n, mode]") == "[4, 'a']");

    std::vector<std::int32_t> counting(1'000'003);
    std::iota(counting.begin(), counting.end(), -5);
    const Arrays large{{"y", {ScalarType::Int32, counting.data(), counting.size()}}};
    CHECK(over("sum(y)", large) ==
          std::to_string(std::accumulate(counting.begin(), counting.end(), 0L)));
    CHECK(over("max(y) * 10 + min(y)", large) == "9999965");
    CHECK(over("all(y[j] < y[j + 1] for j in range(len(y) - 1))", large) == "True");
    CHECK(over("sum(y[j] == j - 5 for j in range(len(y) - 1, -1, -3))", large) == "333335");
}

TEST_CASE("the deepest expression that parses also runs") {
    std::string text = "x[i]";
    for (int terms = 1; terms < 495; ++terms) text += " + i";
    CHECK(elements(text) == Doubles{1.5, 492, 992, 1490});
}
