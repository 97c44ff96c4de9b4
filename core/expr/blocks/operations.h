#pragma once

#include <cmath>

#include "core/data/types.h"
#include "core/expr/blocks/formula.h"
#include "core/expr/functions.h"

namespace hone::expr::blocks {

// Formulas from formulas. Floats follow IEEE and integers wrap. Wrong types throw Failure at once.

/// Any operator but `in`.
Formula combine(Operator op, const Formula& left, const Formula& right);
/// The smaller or the larger, for Id::Min and Id::Max.
Formula extreme(Function::Id which, const Formula& left, const Formula& right);
/// For functions from Id::Real on.
Formula call(const Function& function, std::span<const Formula> arguments);
Formula truthOf(const Formula& value);
/// `user` is what the message names if it is a float.
const Formula& requireInteger(const Formula& value, std::string_view user);
/// The place in a list of `size` items for an index that may be negative.
Formula positionIn(std::size_t size, const Formula& index);

/// `array[index]`, which must lie within it. The formula keeps `owner` alive.
Formula load(const std::string& name, const ArrayView& array, const Formula& index,
             std::shared_ptr<const void> owner = {});

// Each lane runs only the operands that it needs.
Formula choose(const Formula& condition, const Formula& ifTrue, const Formula& ifFalse);
Formula both(const Formula& left, const Formula& right);
Formula either(const Formula& left, const Formula& right);

// The ways to fold two values into one. A NaN always wins, so that no check overlooks it.

struct Plus {
    double operator()(double left, double right) const { return left + right; }
    Integer operator()(Integer left, Integer right) const {
        return static_cast<Integer>(static_cast<std::uint64_t>(left) +
                                    static_cast<std::uint64_t>(right));
    }
};

struct Times {
    double operator()(double left, double right) const { return left * right; }
    Integer operator()(Integer left, Integer right) const {
        return static_cast<Integer>(static_cast<std::uint64_t>(left) *
                                    static_cast<std::uint64_t>(right));
    }
};

struct Smaller {
    template <class T>
    T operator()(T left, T right) const {
        return right < left || std::isnan(right) ? right : left;
    }
};

struct Larger {
    template <class T>
    T operator()(T left, T right) const {
        return right > left || std::isnan(right) ? right : left;
    }
};

}  // namespace hone::expr::blocks
