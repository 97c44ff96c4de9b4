#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/expr/arithmetic.h"
#include "core/expr/arrays.h"
#include "core/expr/functions.h"
#include "core/space/space.h"
#include "tests/fuzz/target.h"

namespace hone::fuzz {
namespace {

using Kind = ExpressionNode::Kind;

Value wholeValue(std::int64_t number) {
    return {number};
}

template <class Test>
bool anyPart(const ExpressionNode& node, const Test& test) {
    return test(node) || std::ranges::any_of(node.operands, [&](const auto& operand) {
               return anyPart(*operand, test);
           });
}

/// Large numbers make long loops, which are allowed over buffers and in spaces. They also wrap or
/// round where the manual says so.
bool mayBeLarge(const ExpressionNode& node) {
    using expr::Operator;
    if (node.kind == Kind::Literal) {
        return !node.value.isNumber() ? node.value.text().size() > 2
                                      : !(std::abs(node.value.number()) <= 20);
    }
    if (node.kind == Kind::Binary)
        return node.op == Operator::Power || node.op == Operator::ShiftLeft;
    const std::string_view name = node.kind == Kind::Call ? node.function->name : node.name;
    return name == "pow" || name == "prod" || name == "exp" || name == "inf" || name == "nan";
}

const Target expression("expression", [](std::string_view bytes) {
    const Scope scope{
        {"n", wholeValue(7)}, {"s", {"text"}}, {"t", Expression("[[1, 2.5], []]").evaluate({})}};
    const Expression parsed{std::string(bytes)};
    static_cast<void>(parsed.sidesOfEquality());
    const std::string literal = parsed.evaluate(scope).literal();
    constexpr std::size_t shallow = 90;
    if (literal.size() > shallow) return;
    try {
        require(Expression(literal).evaluate({}).literal() == literal, "a literal gives its value");
    } catch (const InputError&) {
        require(false, "a literal can be read");
    }
});

const Target elements("elements", [](std::string_view bytes) {
    static constexpr std::array<float, 5> x{0.5, -2, 0, 3.25, 8};
    static constexpr std::array<std::int16_t, 5> y{3, 0, -1, 4, 1};
    const Arrays arrays{{"x", {ScalarType::Float32, x.data(), x.size()}},
                        {"y", {ScalarType::Int16, y.data(), y.size()}}};
    static const Scope lists{{"x", Expression("[0.5, -2.0, 0.0, 3.25, 8.0]").evaluate({})},
                             {"y", Expression("[3, 0, -1, 4, 1]").evaluate({})}};
    const Expression parsed{std::string(bytes)};
    const bool small = !anyPart(parsed.root(), mayBeLarge);
    if (!small && bytes.find("range") != std::string_view::npos) return;

    std::array<double, x.size()> results{};
    evaluateElements(parsed, {}, arrays, ScalarType::Float64, results.size(), results.data());
    Scope scope = lists;
    for (std::size_t i = 0; small && i < results.size(); ++i) {
        scope["i"] = wholeValue(static_cast<std::int64_t>(i));
        const double expected = parsed.number(scope);
        require(!std::isfinite(expected) || expr::isClose(results.at(i), expected, 1e-9, 1e-9),
                "blocks agree with the evaluator");
    }
});

/// Each line is a constraint.
const Target constraints("constraints", [](std::string_view bytes) {
    const auto parameter = [](const char* name, const char* values) {
        return Parameter{name, std::get<Value::List>(Expression(values).evaluate({}).data)};
    };
    static const std::vector parameters{
        parameter("a", "[0, 1, 2, 6]"), parameter("b", "[-3, 0.5, 4]"),
        parameter("c", "[False, True]"), parameter("d", "['x', 2]")};
    std::vector<Expression> lines;
    for (const std::string_view line : split(trimmed(bytes), '\n')) {
        const ExpressionNode& root = lines.emplace_back(std::string(line)).root();
        if (line.find("range") != std::string_view::npos && anyPart(root, mayBeLarge)) return;
    }
    std::optional<Space> space;
    try {
        space.emplace(parameters, lines, Scope());
    } catch (const InputError& error) {
        if (error.cause().find("no configuration satisfies") == std::string::npos) throw;
    } catch (const Error& error) {
        require(false, std::string("the space is not at fault: ") + error.what());
    }

    static const Space all(parameters, {}, {});
    long double valid = 0;
    for (const auto next = all.enumerate(); const auto configuration = next();) {
        Scope scope;
        bindValues(parameters, *configuration, scope);
        const bool holds = std::ranges::all_of(lines, [&](const Expression& line) {
            try {
                return line.holds(scope);
            } catch (const InputError&) {
                return false;
            }
        });
        require(holds == (space && space->contains(*configuration)),
                "a space agrees with the evaluator");
        valid += holds ? 1 : 0;
    }
    require(!space || space->size().value == valid, "a space is counted right");
});

}  // namespace
}  // namespace hone::fuzz
