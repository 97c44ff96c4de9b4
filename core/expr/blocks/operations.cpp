#include "core/expr/blocks/operations.h"

#include <fmt/core.h>

#include <bit>

#include "core/data/transform.h"
#include "core/expr/operators.h"

namespace hone::expr::blocks {
namespace {

using Type = Formula::Type;
using Id = Function::Id;

template <class In, class Operation>
Formula mapOne(const Formula& operand, Type type, Operation operation) {
    using Out = decltype(operation(In()));
    Step<Out> step = [operand, operation](const Frame& frame, Out* out) {
        Block<In> storage;
        transformItems(operand.run(frame, storage.data()), frame.count, out, operation);
        return out;
    };
    return {std::move(step), operand.traits(), type};
}

template <class In, class Out>
Formula runKernel(const Formula& left, const Formula& right, Type type,
                  void (*kernel)(const In*, const In*, std::size_t, Out*)) {
    Step<Out> step = [left, right, kernel](const Frame& frame, Out* out) {
        Block<In> leftStorage;
        Block<In> rightStorage;
        const In* leftValues = left.run(frame, leftStorage.data());
        kernel(leftValues, right.run(frame, rightStorage.data()), frame.count, out);
        return out;
    };
    return {std::move(step), left.traits() | right.traits(), type};
}

/// `Operation` has no state, so that only its loop is compiled anew for each operator.
template <class In, class Operation>
Formula mapTwo(const Formula& left, const Formula& right, Type type, Operation /*operation*/) {
    using Out = decltype(Operation()(In(), In()));
    return runKernel<In, Out>(left, right, type,
                              [](const In* a, const In* b, std::size_t count, Out* out) {
                                  transformPairs(a, b, count, out, Operation());
                              });
}

/// In floats if either side is one, else in integers.
template <class Operation>
Formula mapNumbers(const Formula& left, const Formula& right, Type type, Operation operation) {
    if (left.isFloat() || right.isFloat()) return mapTwo<double>(left, right, type, operation);
    return mapTwo<Integer>(left, right, type, operation);
}

template <Operator op>
Formula comparison(const Formula& left, const Formula& right) {
    return mapNumbers(left, right, Type::Bool,
                      [](auto a, auto b) -> Integer { return compare(op, a, b); });
}

Integer nonZero(Integer divisor) {
    if (divisor == 0) throw Number{Number::Kind::DivisionByZero}.failure();
    return divisor;
}

double nonZero(double divisor) {
    return divisor;
}

Integer shiftCount(Integer count) {
    if (count < 0) throw Number{Number::Kind::NegativeShift}.failure();
    return count;
}

/// `i // width` and `i % width` are in most references, and a division takes tens of cycles.
/// The divisor is from 2 to 2^32.
Formula divideByConstant(Operator op, const Formula& left, Integer divisor) {
    const auto size = static_cast<std::uint64_t>(divisor);
    if (std::has_single_bit(size)) {
        if (op == Operator::Modulo)
            return combine(Operator::BitAnd, left, Formula::constant(divisor - 1));
        return mapOne<Integer>(left, Type::Int,
                               [bits = std::countr_zero(size)](Integer a) { return a >> bits; });
    }
    // With 64 bits of the reciprocal, rounded up, the product is exact for a 32-bit dividend.
    const auto quotient = [divisor, reciprocal = ~0ULL / size + 1](Integer a) {
        const auto dividend = static_cast<std::uint64_t>(a);
        if (dividend >> 32 != 0) return floorDivide(a, divisor);
        return static_cast<Integer>((static_cast<__uint128_t>(reciprocal) * dividend) >> 64);
    };
    if (op == Operator::FloorDivide) return mapOne<Integer>(left, Type::Int, quotient);
    return mapOne<Integer>(left, Type::Int,
                           [=](Integer a) { return Plus()(a, Times()(quotient(a), -divisor)); });
}

Formula floorDivision(Operator op, const Formula& left, const Formula& right, Type type) {
    const double divisor = right.value() ? right.value()->number() : 0;
    if (type == Type::Int && divisor >= 2 && divisor <= 0x1p32) {
        return divideByConstant(op, left, static_cast<Integer>(divisor));
    }
    if (op == Operator::Modulo) {
        return mapNumbers(left, right, type, [](auto a, auto b) { return modulo(a, nonZero(b)); });
    }
    return mapNumbers(left, right, type, [](auto a, auto b) { return floorDivide(a, nonZero(b)); });
}

Formula raise(const Formula& base, const Formula& exponent, Type type) {
    const std::optional<Value>& fixed = exponent.value();
    if (type == Type::Float && fixed && fixed->number() == 2) {
        return mapOne<double>(base, type, [](double a) { return a * a; });
    }
    if (type == Type::Float || (fixed && fixed->number() < 0)) {
        return mapTwo<double>(base, exponent, Type::Float,
                              [](double a, double b) { return std::pow(a, b); });
    }
    return mapTwo<Integer>(base, exponent, type, [](Integer a, Integer b) {
        if (b < 0) throw Failure("a negative power that varies needs a float base, such as 2.0");
        Integer result = 0;
        power(a, b, result);
        return result;
    });
}

Formula combineBits(Operator op, const Formula& left, const Formula& right) {
    const Type common = std::max(left.type(), right.type());
    if (common == Type::Float) throw Number{Number::Kind::NeedsIntegers}.failure();
    switch (op) {
    case Operator::BitAnd:
        return mapTwo<Integer>(left, right, common, std::bit_and<Integer>());
    case Operator::BitOr:
        return mapTwo<Integer>(left, right, common, std::bit_or<Integer>());
    case Operator::BitXor:
        return mapTwo<Integer>(left, right, common, std::bit_xor<Integer>());
    case Operator::ShiftRight:
        return mapTwo<Integer>(left, right, Type::Int,
                               [](Integer a, Integer b) { return shiftRight(a, shiftCount(b)); });
    default:
        return mapTwo<Integer>(left, right, Type::Int, [](Integer a, Integer b) {
            Integer result = 0;
            shiftLeft(a, shiftCount(b), result);
            return result;
        });
    }
}

Formula negate(const Formula& value) {
    return combine(Operator::Multiply, Formula::constant(-1), value);
}

Formula realOf(const Function& function, const Formula& argument) {
    return mapOne<double>(argument, Type::Float, function.real);
}

Formula wholeOf(const Function& function, const Formula& argument) {
    if (!argument.isFloat()) return combine(Operator::Add, argument, Formula::constant(0));
    return mapOne<double>(argument, Type::Int,
                          [real = function.real](double a) { return truncateToInteger(real(a)); });
}

Formula absoluteOf(const Formula& value) {
    if (value.isFloat())
        return mapOne<double>(value, Type::Float, [](double a) { return std::abs(a); });
    return mapOne<Integer>(value, Type::Int,
                           [](Integer a) { return a < 0 ? Times()(a, Integer{-1}) : a; });
}

Formula roundedOf(const Formula& value, const Formula& digits) {
    requireInteger(digits, "round");
    if (!value.isFloat())
        return mapTwo<Integer>(value, digits, Type::Int,
                               [](Integer a, Integer b) { return roundToDigits(a, b); });
    return mapTwo<double>(value, digits, Type::Float, [](double a, double b) {
        return roundToDigits(a, truncateToInteger(b));
    });
}

Formula closeness(std::span<const Formula> arguments) {
    Formula::Traits traits;
    for (const Formula& argument : arguments) traits = traits | argument.traits();
    Step<Integer> step = [operands = std::vector(arguments.begin(), arguments.end())](
                             const Frame& frame, Integer* out) {
        std::array<Block<double>, 4> storage;
        std::array<const double*, 4> in{};
        for (std::size_t at = 0; at < in.size(); ++at)
            in[at] = operands[at].run(frame, storage[at].data());
        for (std::size_t k = 0; k < frame.count; ++k) {
            out[k] = static_cast<Integer>(isClose(in[0][k], in[1][k], in[2][k], in[3][k]));
        }
        return out;
    };
    return {std::move(step), traits, Type::Bool};
}

}  // namespace

Formula combine(Operator op, const Formula& left, const Formula& right) {
    using enum Operator;
    const Type type = std::max({left.type(), right.type(), Type::Int});
    switch (op) {
    case Add:
        return mapNumbers(left, right, type, Plus());
    case Subtract:
        if (type == Type::Float) return mapTwo<double>(left, right, type, std::minus<double>());
        return mapTwo<Integer>(left, right, type, [](Integer a, Integer b) {
            return Plus()(a, Times()(b, Integer{-1}));
        });
    case Multiply:
        return mapNumbers(left, right, type, Times());
    case Divide:
        return mapTwo<double>(left, right, Type::Float, std::divides<double>());
    case FloorDivide:
    case Modulo:
        return floorDivision(op, left, right, type);
    case Power:
        return raise(left, right, type);
    case Less:
        return comparison<Less>(left, right);
    case LessEqual:
        return comparison<LessEqual>(left, right);
    case Greater:
        return comparison<Greater>(left, right);
    case GreaterEqual:
        return comparison<GreaterEqual>(left, right);
    case Equal:
        return comparison<Equal>(left, right);
    case NotEqual:
        return comparison<NotEqual>(left, right);
    default:
        return combineBits(op, left, right);
    }
}

Formula extreme(Id which, const Formula& left, const Formula& right) {
    const Type type = std::max(left.type(), right.type());
    return which == Id::Min ? mapNumbers(left, right, type, Smaller())
                            : mapNumbers(left, right, type, Larger());
}

Formula call(const Function& function, std::span<const Formula> arguments) {
    const Formula& first = arguments.front();
    const Formula& last = arguments.back();
    switch (function.id) {
    case Id::Real:
    case Id::Log:
        if (arguments.size() == 1) return realOf(function, first);
        return combine(Operator::Divide, realOf(function, first), realOf(function, last));
    case Id::Test:
        return truthOf(realOf(function, first));
    case Id::Whole:
    case Id::Int:
        return wholeOf(function, first);
    case Id::Round:
        return arguments.size() == 1 ? wholeOf(function, first) : roundedOf(first, last);
    case Id::Abs:
        return absoluteOf(first);
    case Id::Float:
        return combine(Operator::Multiply, first, Formula::constant(Value{1.0}));
    case Id::Bool:
        return truthOf(first);
    case Id::Pow:
        return combine(Operator::Power, first, last);
    case Id::CeilDiv:
        return negate(combine(Operator::FloorDivide, negate(first), last));
    case Id::IsClose:
        return closeness(arguments);
    case Id::Gcd: {
        if (arguments.size() == 1) return requireInteger(first, function.name);
        const std::size_t half = arguments.size() / 2;
        return mapTwo<Integer>(call(function, arguments.first(half)),
                               call(function, arguments.subspan(half)), Type::Int,
                               [](Integer a, Integer b) { return greatestCommonDivisor(a, b); });
    }
    default:
        throw Failure(fmt::format("{}() doesn't give a number", function.name));
    }
}

Formula truthOf(const Formula& value) {
    return value.type() == Type::Bool ? value
                                      : combine(Operator::NotEqual, value, Formula::constant(0));
}

const Formula& requireInteger(const Formula& value, std::string_view user) {
    if (value.isFloat()) throw needsInteger(user, Value{0.0});
    return value;
}

Formula positionIn(std::size_t size, const Formula& index) {
    return mapOne<Integer>(requireInteger(index, "an index"), Type::Int,
                           [size](Integer at) { return listPosition(at, size); });
}

}  // namespace hone::expr::blocks
