#include "core/expr/expression.h"

#include <catch2/catch.hpp>

using namespace hone;
using Catch::Contains;

namespace {

const Scope scope{
    {"n", {std::int64_t{10}}}, {"max", {std::int64_t{3}}}, {"mode", {std::string("fast")}}};

std::string show(const std::string& text) {
    return Expression(text).evaluate(scope).literal();
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

}  // namespace

TEST_CASE("expressions give Python's values") {
    const Cases cases{
        {"-7 // 2, -7 % 2, 7 / 2, -2 ** 2, 2 ** -1, 2 ** 3 ** 2", "[-4, 1, 3.5, -4, 0.5, 512]"},
        {"1 // 0.1, 5.5 % -2, -0.0, 1e16, 1e-5", "[9.0, -0.5, -0.0, 1e+16, 1e-05]"},
        {"1 < n <= 10, 1 < 0 < 1 / 0, 0 or 'a', 2 and 3, not n", "[True, False, 'a', 3, False]"},
        {"0xFF & ~0b11 | 1 << 8 ^ 1_000, True & True, +True", "[764, True, 1]"},
        {"2**53 + 1 == 2.0**53, [1, 2] == [1.0, 2], [1, 2] < [1, 3]", "[False, True, True]"},
        {"[1] * 2 + list(range(5, 0, -2)), (4, 5)[-1]", "[[1, 1, 5, 3, 1], 5]"},
        {"[a * b for a in range(4) if a % 2 for b in (1, n)]", "[1, 10, 3, 30]"},
        {"[n for k in (n for n in [1, 2])]", "[10, 10]"},
        {"any(1 / k for k in [1, 0]), 3 not in [1], 'as' in mode", "[True, True, True]"},
        {"max(max, 2), min([4, 2]), sum(range(n)), prod([2, 3]), len(mode)", "[3, 2, 45, 6, 4]"},
        {"round(2.5), round(2.675, 2), round(25, -1), int(-2.7), int('12')",
         "[2, 2.67, 20, -2, 12]"},
        {"math.ceil(n / 3), ceil_div(n, 5), gcd(12, -18), log(8, 2)", "[4, 2, 6, 3.0]"},
        {"isclose(pi, 3.14), isclose(math.pi, 3.14, rel_tol=1e-3)", "[False, True]"},
        {"'-O' + str(n // 3) if mode else ''  # a comment", "'-O3'"},
        {"sorted([3, 1.5, True]), len(range(10**12))", "[[True, 1.5, 3], 1000000000000]"},
    };
    for (const auto& [text, expected] : cases) {
        INFO(text);
        CHECK(show(text) == expected);
    }
}

TEST_CASE("a literal gives its value again") {
    for (const char* text :
         {R"("it's", 'a"\'\\\n')", "-2**62 * 2", "[[], 0.1, -inf, 1e300, False]"}) {
        const Value value = Expression(text).evaluate({});
        CHECK(Expression(value.literal()).evaluate({}) == value);
    }
}

TEST_CASE("mistakes and excesses are named") {
    const Cases cases{
        {"n && 1", "write 'and'"},
        {"n || 1", "write 'or'"},
        {"!n", "write 'not'"},
        {"n ? 1 : 2", "a if condition else b"},
        {"n = 1", "write '=='"},
        {"1.0f", "suffix"},
        {"010", "starts with a zero"},
        {"true", "did you mean 'True'"},
        {"mdoe", "did you mean 'mode'"},
        {"sqroot(2)", "did you mean 'sqrt'"},
        {"open('file')", "unknown function 'open'"},
        {"", "empty"},
        {"(1 + 2", "expected ')' at the end"},
        {"1 2", "expected an operator before '2'"},
        {"'abc", "closing quote"},
        {"abs(1, 2)", "takes 1 argument, not 2"},
        {"min([1], key=2)", "no option 'key'"},
        {"n % 0", "division by zero"},
        {"2 ** 63", "64-bit"},
        {"9223372036854775808", "64 bits"},
        {"sqrt(-1)", "sqrt(-1) is not"},
        {"[1][1]", "index 1 is outside"},
        {"range(n / 2)", "needs an integer"},
        {"mode + 1", "a string and an integer"},
        {"-mode", "needs a number"},
        {"max([])", "empty sequence"},
        {repeated("1+", 50'000) + "1", "longer than"},
        {repeated("(", 5000), "nested"},
        {repeated("-", 5000) + "1", "nested"},
        {repeated("[1 for k in ", 5000), "nested"},
        {repeated("1+", 5000) + "1", "chains more than"},
        {repeated("(0<", 40) + "1" + repeated("<2)", 40), "chained comparisons"},
        {"1\u00a0+ 1", R"(outside a string, not "\xa0")"},
        {"[0] * 10**12", "more than 1000000 items"},
        {"range(10**12)", "more than 1000000 items"},
        {"[[0] * 10**5] * 10**5", "steps"},
        {"sum(range(10**12))", "steps"},
    };
    for (const auto& [text, expected] : cases) {
        INFO(text.substr(0, 80));
        CHECK_THROWS_WITH(show(text), Contains(expected));
    }
}

TEST_CASE("an error carries the place and the text") {
    const Expression expression("n / 4", {"a.toml", 7});
    CHECK(expression.integer({{"n", {std::int64_t{8}}}}) == 2);
    CHECK_THROWS_WITH(expression.integer(scope),
                      "a.toml:7: in 'n / 4': expected a whole number within 64 bits, not 2.5");
    CHECK_THROWS_AS(Expression("mode").number(scope), InputError);
}

TEST_CASE("free names leave out loop variables and functions") {
    const Expression expression("sum(a * k for k in range(b)) + k + a if c else pi");
    CHECK(expression.names() == std::vector<std::string>{"a", "b", "k", "c", "pi"});
    CHECK_NOTHROW(expression.requireNames(std::vector<std::string>{"a", "b", "c", "k"}));
    CHECK_THROWS_WITH(expression.requireNames(std::vector<std::string>{"a", "b", "k"}),
                      Contains("unknown name 'c'"));
}

TEST_CASE("only a single equality has sides") {
    const auto sides = Expression("((n + 1) * (2)) == sum(y)").sidesOfEquality();
    REQUIRE(sides);
    CHECK(sides->first.text() == "(n + 1) * (2)");
    CHECK(sides->second.text() == "sum(y)");
    CHECK_FALSE(Expression("a == b == c").sidesOfEquality());
    CHECK_FALSE(Expression("a <= b").sidesOfEquality());
}

TEST_CASE("'in' is a name wherever a value is expected") {
    const Scope scope{{"in", Expression("[0, 3]").evaluate({})}};
    CHECK(Expression("[in[1], not in[0], 3 in in, 3 not in in, [k for k in in if in]]")
              .evaluate(scope)
              .literal() == "[3, True, True, False, [0, 3]]");
}
