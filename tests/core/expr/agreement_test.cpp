#include <fmt/core.h>
#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <cstdlib>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/expr/arrays.h"
#include "tests/support/environment.h"

using namespace hone;

namespace {

/// Expressions are made from `forms`, whose {0}, {1} and {2} stand for smaller expressions.
struct Grammar {
    std::vector<std::string> leaves;
    std::vector<std::string> forms;

    [[nodiscard]] rc::Gen<std::string> expressions(int depth) const {
        auto leaf = rc::gen::elementOf(leaves);
        if (depth == 0) return leaf;
        const auto part = expressions(depth - 1);
        const auto fill = [](const std::string& form, const std::string& a, const std::string& b,
                             const std::string& c) {
            return fmt::format(fmt::runtime(form), a, b, c);
        };
        return rc::gen::apply(fill, rc::gen::elementOf(forms), part, part, leaf);
    }
};

/// Few parentheses, so that precedence is put to the test. Powers and shifts stay small.
const Grammar pythonGrammar{
    {"0", "1", "2", "3", "7", "-5", "0x1F", "1_0", "0.5", "-2.25", "0.1", "1e3", "True", "False"},
    {"{0}",
     "({0})",
     "{0} + {1}",
     "{0} - {1}",
     "{0} * {1}",
     "{0} / {1}",
     "{0} // {1}",
     "{0} % {1}",
     "-{0}",
     "~{0}",
     "{0} & {1}",
     "{0} | {1}",
     "{0} ^ {1}",
     "({0} << 2)",
     "{0} >> {1}",
     "({0} ** 2)",
     "2 ** -abs({0})",
     "{0} < {1}",
     "{0} <= {1} != {2}",
     "{0} == {1}",
     "{0} and {1}",
     "{0} or {1}",
     "(not {0})",
     "({0} if {1} else {2})",
     "({0} in [{1}, {2}])",
     "({0} not in range(3))",
     "[{0}, {1}, 4][{2}]",
     "min({0}, {1})",
     "max([{0}, {1}, {2}])",
     "abs({0})",
     "int({0})",
     "float({0})",
     "bool({0})",
     "round({0})",
     "round({0}, 1)",
     "round({0}, -1)",
     "math.ceil({0})",
     "math.floor({0})",
     "math.sqrt({0})",
     "math.log2({0})",
     "math.gcd({0}, {1})",
     "math.isclose({0}, {1})",
     "len(str({0}) * 2)",
     "sorted([{0}, {1}, {2}])[1]",
     "len([{0}] * 3 + [k for k in range(9) if k > ({1})])",
     "any(k > ({0}) for k in ({1}, {2}))",
     "math.prod(k + ({0}) for k in range(2))",
     "([{0}, {1}] < [{2}, 1])"}};

/// Floats stay short binary fractions, so that the order of a sum doesn't matter.
const Grammar elementGrammar{{"i", "i", "(i - 150)", "x[i]", "y[i]", "y[i // 3]",
                              "x[(i * 7) % 300]", "3", "0", "-2", "0.25", "True", "len(x)"},
                             {"{0}",
                              "({0} + {1})",
                              "({0} - {1})",
                              "({0} * {2})",
                              "({0} / 4)",
                              "({0} // {1})",
                              "({0} % {1})",
                              "({0} // 7)",
                              "({0} % 7)",
                              "({0} % 8)",
                              "({0} // 4)",
                              "-{0}",
                              "({2} ** 2)",
                              "(int({0}) & y[i] | i ^ 5)",
                              "(int({0}) << 3 >> i % 5)",
                              "({0} < {1})",
                              "({0} >= {1} != {2})",
                              "({0} == {1})",
                              "({0} and {1})",
                              "({0} or {1})",
                              "(not {0})",
                              "({0} if {1} else {2})",
                              "({0} in (1, {1}))",
                              "({0} in range(90, -9, -3))",
                              "[{0}, {1}, 4][i % 5 - 2]",
                              "[2, 0.5, 7][int({0}) % 3]",
                              "min({0}, {1}, {2})",
                              "max([{0}, {1}])",
                              "abs({0})",
                              "round({0})",
                              "ceil({0})",
                              "floor(sqrt(abs({0})))",
                              "ceil_div({0}, 3)",
                              "gcd(int({0}), i, 12)",
                              "isclose({0}, {1}, abs_tol=2)",
                              "sum({0} + j for j in range(i % 4))",
                              "sum({0} for i in range(i % 3, 9, 4) if {1})",
                              "max({0} - j * k for j in range(2) for k in (1, {2}))",
                              "all({0} > j for j in range(y[i] % 3))",
                              "len([j for j in range(3) if j < {0}])"}};

constexpr std::string_view pythonScript = R"(import math, sys
for line in sys.stdin:
    try:
        print(repr(eval(line)))
    except (ArithmeticError, ValueError, TypeError, IndexError):
        print("error")
)";

}  // namespace

TEST_CASE("the language agrees with Python") {
    if (std::system("command -v python3 > /dev/null") != 0) {
        test::reportSkip("python3 is absent, so the language was not compared with it");
        return;
    }
    const std::vector generators{pythonGrammar.expressions(1), pythonGrammar.expressions(2),
                                 pythonGrammar.expressions(3)};
    std::vector<std::string> texts(6000);
    for (std::size_t seed = 0; seed < texts.size(); ++seed)
        texts[seed] = generators[seed % 3](rc::Random(seed)).value();
    test::TempFolder folder;
    folder.write("evaluate.py", pythonScript);
    folder.write("questions", join(texts, "\n"));
    const std::string command = fmt::format(
        "cd '{}' && python3 -W ignore evaluate.py < questions > answers", folder.path().string());
    REQUIRE(std::system(command.c_str()) == 0);
    const std::string output = readFile(folder.path() / "answers");
    const std::vector<std::string_view> answers = split(trimmed(output), '\n');
    REQUIRE(answers.size() == texts.size());

    std::size_t values = 0;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        const Expression expression(texts[at]);
        std::string ours = "error";
        try {
            ours = expression.evaluate({}).literal();
            ++values;
        } catch (const InputError& error) {
            // Python's integers have no limit.
            if (error.cause().ends_with("64-bit integer")) continue;
        }
        INFO(texts[at]);
        CHECK(ours == answers[at]);
    }
    CHECK(values > texts.size() / 2);
}

TEST_CASE("evaluation in blocks agrees with evaluation one by one") {
    constexpr std::size_t count = 300;
    std::vector<float> x(count);
    std::vector<std::int16_t> y(count);
    Value::List xs;
    Value::List ys;
    for (std::size_t i = 0; i < count; ++i) {
        xs.push_back({double{x[i] = static_cast<float>(i * 37 % 23) / 2 - 4}});
        ys.push_back({std::int64_t{y[i] = static_cast<std::int16_t>(i * i % 11 - 3)}});
    }
    const Arrays arrays{{"x", {ScalarType::Float32, x.data(), count}},
                        {"y", {ScalarType::Int16, y.data(), count}}};
    Scope scope{{"x", {xs}}, {"y", {ys}}};

    CHECK(rc::check([&] {
        const Expression expression(*elementGrammar.expressions(3));
        std::vector<double> expected(count);
        std::vector<std::uint8_t> defined(count, 1);
        for (std::size_t i = 0; i < count; ++i) {
            scope["i"] = {static_cast<std::int64_t>(i)};
            try {
                expected[i] = expression.number(scope);
            } catch (const InputError&) {
                defined[i] = 0;
            }
        }
        std::vector<double> actual(count);
        evaluateElements(expression, {}, arrays, ScalarType::Float64, count, actual.data(),
                         defined.data());
        RC_ASSERT(actual == expected);
    }));
}
