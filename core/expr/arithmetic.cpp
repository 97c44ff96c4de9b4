#include "core/expr/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

namespace hone::expr {
namespace {

constexpr std::int64_t leastInteger = std::numeric_limits<std::int64_t>::min();

std::uint64_t magnitude(std::int64_t value) {
    return value < 0 ? -static_cast<std::uint64_t>(value) : value;
}

std::int64_t toSigned(std::uint64_t value) {
    if (static_cast<std::int64_t>(value) < 0) throw Number{Number::Kind::Overflow}.failure();
    return static_cast<std::int64_t>(value);
}

/// Wide enough for every integer and every float.
long double exactly(Number number) {
    return number.kind == Number::Kind::Integer ? static_cast<long double>(number.bits)
                                                : number.real();
}

Number floatPower(double base, double exponent) {
    const double result = std::pow(base, exponent);
    if (std::isfinite(result) || !std::isfinite(base) || !std::isfinite(exponent)) {
        return Number::of(result);
    }
    return {base == 0 ? Number::Kind::DivisionByZero : Number::Kind::Undefined};
}

Number applyToFloats(Operator op, double left, double right) {
    switch (op) {
    case Operator::Add:
        return Number::of(left + right);
    case Operator::Subtract:
        return Number::of(left - right);
    case Operator::Multiply:
        return Number::of(left * right);
    case Operator::Divide:
        return Number::of(left / right);
    case Operator::FloorDivide:
        return Number::of(floorDivide(left, right));
    case Operator::Modulo:
        return Number::of(modulo(left, right));
    case Operator::Power:
        return floatPower(left, right);
    default:
        return {Number::Kind::NeedsIntegers};
    }
}

double divide(std::int64_t left, std::int64_t right) {
    constexpr std::uint64_t exactInDouble = 1ULL << 53;
    if ((magnitude(left) | magnitude(right)) < exactInDouble) {
        return static_cast<double>(left) / static_cast<double>(right);
    }
    return static_cast<double>(static_cast<long double>(left) / static_cast<long double>(right));
}

Number applyToIntegers(Operator op, std::int64_t left, std::int64_t right) {
    std::int64_t result = 0;
    const auto checked = [&](bool fits) {
        return fits ? Number::of(result) : Number{Number::Kind::Overflow};
    };
    switch (op) {
    case Operator::Add:
        return checked(!__builtin_add_overflow(left, right, &result));
    case Operator::Subtract:
        return checked(!__builtin_sub_overflow(left, right, &result));
    case Operator::Multiply:
        return checked(!__builtin_mul_overflow(left, right, &result));
    case Operator::Divide:
        return Number::of(divide(left, right));
    case Operator::FloorDivide:
        result = floorDivide(left, right);
        return checked(left != leastInteger || right != -1);
    case Operator::Modulo:
        return Number::of(modulo(left, right));
    case Operator::Power:
        if (right < 0) return floatPower(static_cast<double>(left), static_cast<double>(right));
        return checked(power(left, right, result));
    case Operator::ShiftLeft:
        return right < 0 ? Number{Number::Kind::NegativeShift}
                         : checked(shiftLeft(left, right, result));
    case Operator::ShiftRight:
        return right < 0 ? Number{Number::Kind::NegativeShift}
                         : Number::of(shiftRight(left, right));
    case Operator::BitAnd:
        return Number::of(left & right);
    case Operator::BitOr:
        return Number::of(left | right);
    case Operator::BitXor:
        return Number::of(left ^ right);
    default:
        return Number::of(compare(op, left, right));
    }
}

}  // namespace

double modulo(double left, double right) {
    const double rest = std::fmod(left, right);
    if (rest == 0) return std::copysign(0.0, right);
    return (rest < 0) != (right < 0) ? rest + right : rest;
}

double floorDivide(double left, double right) {
    if (right == 0) return left / right;
    // floor(left / right) would say that 0.1 goes into 1 ten times, and disagree with modulo.
    const double rest = std::fmod(left, right);
    const double towardZero = (left - rest) / right;
    const double quotient = rest != 0 && (rest < 0) != (right < 0) ? towardZero - 1 : towardZero;
    if (quotient == 0) return std::copysign(0.0, left / right);
    const double below = std::floor(quotient);
    return quotient - below > 0.5 ? below + 1 : below;
}

bool power(std::int64_t base, std::int64_t exponent, std::int64_t& result) {
    bool overflowed = false;
    for (result = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) overflowed |= __builtin_mul_overflow(result, base, &result);
        if (exponent > 1) overflowed |= __builtin_mul_overflow(base, base, &base);
    }
    return !overflowed;
}

bool shiftLeft(std::int64_t value, std::int64_t count, std::int64_t& result) {
    result = count < 64 ? value << count : 0;
    return shiftRight(result, count) == value;
}

std::int64_t truncateToInteger(double value) {
    if (value >= -0x1p63 && value < 0x1p63) return static_cast<std::int64_t>(value);
    throw Failure(fmt::format("{} doesn't fit a 64-bit integer", Value{value}.text()),
                  Failure::Kind::Arithmetic);
}

std::int64_t greatestCommonDivisor(std::int64_t left, std::int64_t right) {
    return toSigned(std::gcd(magnitude(left), magnitude(right)));
}

std::int64_t rangeLength(std::int64_t start, std::int64_t stop, std::int64_t step) {
    if (step == 0) throw Failure("the step of a range cannot be 0");
    if (step < 0) std::swap(start, stop);
    if (start >= stop) return 0;
    const std::uint64_t span = static_cast<std::uint64_t>(stop) - static_cast<std::uint64_t>(start);
    return toSigned(step == 1 ? span : (span - 1) / magnitude(step) + 1);
}

std::int64_t listPosition(std::int64_t index, std::size_t size) {
    const auto length = static_cast<std::int64_t>(size);
    if (index >= -length && index < length) return index < 0 ? index + length : index;
    throw Failure(fmt::format("index {} is outside a sequence of {} items", index, size));
}

double roundToDigits(double value, std::int64_t digits) {
    if (!std::isfinite(value) || digits > 330) return value;
    if (digits < -308) return value * 0;
    if (digits < 0) {
        const double unit = std::pow(10.0, static_cast<double>(-digits));
        return std::rint(value / unit) * unit;
    }
    // Scaling would round twice; decimal text doesn't.
    const std::string text = fmt::format("{:.{}f}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::int64_t roundToDigits(std::int64_t value, std::int64_t digits) {
    if (digits >= 0) return value;
    // A long double holds every integer, and so every tie.
    const long double unit = std::pow(10.0L, std::min(-static_cast<long double>(digits), 20.0L));
    const long double rounded = std::rint(static_cast<long double>(value) / unit) * unit;
    if (std::abs(rounded) >= 0x1p63L) throw Number{Number::Kind::Overflow}.failure();
    return static_cast<std::int64_t>(rounded);
}

bool isClose(double left, double right, double relative, double absolute) {
    if (!std::isfinite(left) || !std::isfinite(right)) return left == right;
    const double scale = std::max(std::abs(left), std::abs(right));
    return std::abs(left - right) <= std::max(relative * scale, absolute);
}

Number Number::of(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value.data)) return of(*integer);
    if (const auto* flag = std::get_if<bool>(&value.data)) return of(*flag);
    return of(value.number());
}

Value Number::value() const {
    if (failed()) throw failure();
    return kind == Number::Kind::Integer ? Value{bits} : Value{real()};
}

Failure Number::failure() const {
    switch (kind) {
    case Number::Kind::DivisionByZero:
        return Failure("division by zero", Failure::Kind::DivisionByZero);
    case Number::Kind::Overflow:
        return Failure("the result doesn't fit a 64-bit integer", Failure::Kind::Arithmetic);
    case Number::Kind::NegativeShift:
        return Failure("a shift count cannot be negative");
    case Number::Kind::NeedsIntegers:
        return Failure("bit operators need integers, not floats");
    default:
        return Failure("the result is not a finite real number", Failure::Kind::Arithmetic);
    }
}

Number apply(Operator op, Number left, Number right) {
    if (left.failed()) return left;
    if (right.failed()) return right;
    if (op >= Operator::Divide && op <= Operator::Modulo && !right.truth()) {
        return {Number::Kind::DivisionByZero};
    }
    if (left.kind == Number::Kind::Integer && right.kind == Number::Kind::Integer) {
        return applyToIntegers(op, left.bits, right.bits);
    }
    if (isComparison(op)) return Number::of(compare(op, exactly(left), exactly(right)));
    return applyToFloats(op, left.real(), right.real());
}

}  // namespace hone::expr
