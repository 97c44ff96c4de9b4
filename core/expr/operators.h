#pragma once

#include "core/expr/arithmetic.h"

namespace hone::expr {

/// Keeps one evaluation within maxSteps. Copying an item is a step, so it bounds memory too.
class Meter {
public:
    void charge(std::size_t steps) {
        m_steps += steps;
        if (m_steps > maxSteps) refuse();
    }
    /// For copying or reading `value`, with all that it holds, `times` over.
    void chargeFor(const Value& value, std::size_t times = 1);
    [[nodiscard]] std::size_t steps() const { return m_steps; }

private:
    [[noreturn]] static void refuse();

    std::size_t m_steps = 0;
};

// All of these throw Failure. `user` is the function or operator that the message names.

Number toNumber(const Value& value, std::string_view user);
std::int64_t toInteger(const Value& value, std::string_view user);
Failure needsInteger(std::string_view user, const Value& given);

/// All its numbers, lists and letters. Refuses lists beyond maxNesting, which names could otherwise
/// build up until a walk overflows the stack.
std::size_t weightOf(const Value& value, std::size_t depth = 0);
/// The items of a list, or the bytes of a string.
std::size_t lengthOf(const Value& sequence);
/// Refuses a list or string beyond maxItems.
void requireRoom(std::size_t length);

Value apply(Operator op, const Value& left, const Value& right, Meter& meter);

}  // namespace hone::expr
