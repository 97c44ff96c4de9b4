#include "core/expr/functions.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/base/text.h"
#include "core/expr/arithmetic.h"
#include "core/expr/operators.h"

namespace hone::expr {
namespace {

using Id = Function::Id;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr std::array<Function::Option, 2> tolerances{{{"rel_tol", 1e-9}, {"abs_tol", 0}}};

constexpr Function functions[]{
    {"range", Id::Range, 1, 3},
    {"list", Id::List},
    {"sorted", Id::Sorted},
    {"len", Id::Len},
    {"min", Id::Min, 1, unlimited},
    {"max", Id::Max, 1, unlimited},
    {"sum", Id::Sum},
    {"prod", Id::Prod},
    {"all", Id::All},
    {"any", Id::Any},
    {"abs", Id::Abs, 1, 1, [](double x) { return std::abs(x); }},
    {"int", Id::Int, 1, 1, [](double x) { return x; }},
    {"float", Id::Float},
    {"bool", Id::Bool},
    {"str", Id::Str},
    {"round", Id::Round, 1, 2, [](double x) { return std::rint(x); }},
    {"pow", Id::Pow, 2, 2},
    {"gcd", Id::Gcd, 2, unlimited},
    {"ceil_div", Id::CeilDiv, 2, 2},
    {"isclose", Id::IsClose, 2, 2, nullptr, tolerances},
    {"ceil", Id::Whole, 1, 1, [](double x) { return std::ceil(x); }},
    {"floor", Id::Whole, 1, 1, [](double x) { return std::floor(x); }},
    {"isfinite", Id::Test, 1, 1, [](double x) { return std::isfinite(x) ? 1.0 : 0.0; }},
    {"isnan", Id::Test, 1, 1, [](double x) { return std::isnan(x) ? 1.0 : 0.0; }},
    {"log", Id::Log, 1, 2, [](double x) { return std::log(x); }},
    {"log2", Id::Real, 1, 1, [](double x) { return std::log2(x); }},
    {"log10", Id::Real, 1, 1, [](double x) { return std::log10(x); }},
    {"sqrt", Id::Real, 1, 1, [](double x) { return std::sqrt(x); }},
    {"exp", Id::Real, 1, 1, [](double x) { return std::exp(x); }},
    {"sin", Id::Real, 1, 1, [](double x) { return std::sin(x); }},
    {"cos", Id::Real, 1, 1, [](double x) { return std::cos(x); }},
    {"tan", Id::Real, 1, 1, [](double x) { return std::tan(x); }},
    {"atan", Id::Real, 1, 1, [](double x) { return std::atan(x); }},
    {"tanh", Id::Real, 1, 1, [](double x) { return std::tanh(x); }},
    {"erf", Id::Real, 1, 1, [](double x) { return std::erf(x); }},
};

template <class T>
Value parseNumber(const std::string& text) {
    const std::string_view digits = trimmed(text);
    T number{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error == std::errc() && end == digits.data() + digits.size()) return {number};
    throw Failure(fmt::format("'{}' cannot be read as {}", text, Value{number}.typeName()));
}

Number realResult(const Function& function, Number argument) {
    const double x = argument.real();
    const double result = function.real(x);
    if (std::isnan(result) ? !std::isnan(x) : std::isinf(result) && std::isfinite(x)) {
        throw Failure(fmt::format("{}({}) is not a finite real number", function.name,
                                  argument.value().text()),
                      Failure::Kind::Arithmetic);
    }
    return Number::of(result);
}

Value wholeResult(const Function& function, Number argument) {
    if (argument.kind == Number::Kind::Integer) return {argument.bits};
    return {truncateToInteger(function.real(argument.real()))};
}

Value roundTo(Number number, std::int64_t digits) {
    if (number.kind == Number::Kind::Float) return {roundToDigits(number.real(), digits)};
    return {roundToDigits(number.bits, digits)};
}

Number negated(Number number) {
    return apply(Operator::Multiply, Number::of(std::int64_t{-1}), number);
}

}  // namespace

void Function::requireArguments(std::size_t count) const {
    if (count >= fewestArguments && count <= mostArguments) return;
    const bool tooFew = count < fewestArguments;
    const std::size_t limit = tooFew ? fewestArguments : mostArguments;
    const char* bound = tooFew ? "at least " : "at most ";
    throw Failure(fmt::format("{}() takes {}{} argument{}, not {}", name,
                              fewestArguments == mostArguments ? "" : bound, limit,
                              limit == 1 ? "" : "s", count));
}

const Function& findFunction(std::string_view name) {
    for (const Function& function : functions) {
        if (function.name == name) return function;
    }
    std::vector<std::string> known;
    for (const Function& function : functions) known.emplace_back(function.name);
    throw Failure(fmt::format("unknown function '{}'{}", name, suggestion(name, known)));
}

const Value* findConstant(std::string_view name) {
    static const Scope constants{{"pi", {std::numbers::pi}},
                                 {"inf", {std::numeric_limits<double>::infinity()}},
                                 {"nan", {std::numeric_limits<double>::quiet_NaN()}}};
    const auto found = constants.find(name);
    return found == constants.end() ? nullptr : &found->second;
}

Failure unknownName(std::string_view name, std::vector<std::string> known) {
    known.insert(known.end(), {"True", "False"});
    return Failure(fmt::format("unknown name '{}'{}", name, suggestion(name, known)));
}

Value callOnValues(const Function& function, std::span<const Value> arguments) {
    const auto number = [&](std::size_t at) { return toNumber(arguments[at], function.name); };
    const auto* text = std::get_if<std::string>(&arguments[0].data);
    switch (function.id) {
    case Id::Bool:
        return {arguments[0].truth()};
    case Id::Str:
        return {arguments[0].text()};
    case Id::Float:
        return text != nullptr ? parseNumber<double>(*text) : Value{number(0).real()};
    case Id::Int:
        return text != nullptr ? parseNumber<std::int64_t>(*text)
                               : wholeResult(function, number(0));
    case Id::Whole:
        return wholeResult(function, number(0));
    case Id::Test:
        return {function.real(number(0).real()) != 0};
    case Id::Round:
        if (arguments.size() == 1) return wholeResult(function, number(0));
        return roundTo(number(0), toInteger(arguments[1], function.name));
    case Id::Abs:
        return (std::signbit(number(0).real()) ? negated(number(0)) : number(0)).value();
    case Id::Pow:
        return apply(Operator::Power, number(0), number(1)).value();
    case Id::CeilDiv:
        return negated(apply(Operator::FloorDivide, negated(number(0)), number(1))).value();
    case Id::IsClose:
        return {isClose(number(0).real(), number(1).real(), number(2).real(), number(3).real())};
    case Id::Gcd: {
        std::int64_t divisor = 0;
        for (const Value& argument : arguments) {
            divisor = greatestCommonDivisor(divisor, toInteger(argument, function.name));
        }
        return {divisor};
    }
    default: {
        const Number result = realResult(function, number(0));
        if (arguments.size() == 1) return result.value();
        // Only log() has a second argument, its base.
        return apply(Operator::Divide, result, realResult(function, number(1))).value();
    }
    }
}

}  // namespace hone::expr
