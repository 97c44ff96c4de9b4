#pragma once

#include <bit>
#include <cstdint>

#include "core/expr/syntax.h"

namespace hone::expr {

// Python's arithmetic on machine numbers, for every evaluator. Where a function returns "whether
// it fits", `result` is set either way, wrapped to 64 bits.

/// The divisor is not 0. The one quotient that doesn't fit wraps.
inline std::int64_t floorDivide(std::int64_t left, std::int64_t right) {
    if (right == -1) return static_cast<std::int64_t>(-static_cast<std::uint64_t>(left));
    return left / right - static_cast<int>(left % right != 0 && (left < 0) != (right < 0));
}

/// The divisor is not 0.
inline std::int64_t modulo(std::int64_t left, std::int64_t right) {
    const std::int64_t rest = right == -1 ? 0 : left % right;
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

/// A divisor of 0 gives an infinity or NaN.
double floorDivide(double left, double right);
double modulo(double left, double right);

/// The exponent is not negative. Returns whether it fits.
bool power(std::int64_t base, std::int64_t exponent, std::int64_t& result);
/// The count is not negative. Returns whether it fits.
bool shiftLeft(std::int64_t value, std::int64_t count, std::int64_t& result);

inline std::int64_t shiftRight(std::int64_t value, std::int64_t count) {
    return value >> (count < 63 ? count : 63);
}

template <class T>
constexpr bool compare(Operator op, T left, T right) {
    switch (op) {
    case Operator::Less:
        return left < right;
    case Operator::LessEqual:
        return left <= right;
    case Operator::Greater:
        return left > right;
    case Operator::GreaterEqual:
        return left >= right;
    case Operator::Equal:
        return left == right;
    default:
        return left != right;
    }
}

/// These throw Failure where there is no answer.
std::int64_t truncateToInteger(double value);
std::int64_t greatestCommonDivisor(std::int64_t left, std::int64_t right);
std::int64_t rangeLength(std::int64_t start, std::int64_t stop, std::int64_t step);
/// The place in a list of `size` items that `index`, negative or not, stands for.
std::int64_t listPosition(std::int64_t index, std::size_t size);

/// Halves go to the even neighbour.
double roundToDigits(double value, std::int64_t digits);
std::int64_t roundToDigits(std::int64_t value, std::int64_t digits);
bool isClose(double left, double right, double relative, double absolute);

/// An integer, a float, or the reason why there is none. Unlike a Value it is trivial to copy, and
/// failing costs no exception.
struct Number {
    enum class Kind : std::uint8_t {
        Integer,
        Float,
        DivisionByZero,
        Overflow,
        Undefined,
        NegativeShift,
        NeedsIntegers,
    };

    Kind kind = Kind::Integer;
    /// The integer, or the float's bits.
    std::int64_t bits = 0;

    static Number of(std::int64_t value) { return {Kind::Integer, value}; }
    static Number of(bool value) { return {Kind::Integer, value ? 1 : 0}; }
    static Number of(double value) { return {Kind::Float, std::bit_cast<std::int64_t>(value)}; }
    /// `value` is a number.
    static Number of(const Value& value);

    [[nodiscard]] bool failed() const { return kind > Kind::Float; }
    [[nodiscard]] double real() const {
        return kind == Kind::Integer ? static_cast<double>(bits) : std::bit_cast<double>(bits);
    }
    [[nodiscard]] bool truth() const { return real() != 0; }
    /// Throws failure() where it failed.
    [[nodiscard]] Value value() const;
    [[nodiscard]] Failure failure() const;

    friend bool operator==(const Number&, const Number&) = default;
};

/// Any operator but `in`. A failed operand is passed on, the left one first.
Number apply(Operator op, Number left, Number right);

}  // namespace hone::expr
