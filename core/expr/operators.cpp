#include "core/expr/operators.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace hone::expr {
namespace {

using List = Value::List;

Failure mismatch(Operator op, const Value& left, const Value& right) {
    return Failure(fmt::format("'{}' cannot combine {} and {}", spelling(op), left.typeName(),
                               right.typeName()));
}

bool compareValues(Operator op, const Value& left, const Value& right);

bool areEqual(const Value& left, const Value& right) {
    return compareValues(Operator::Equal, left, right);
}

bool compareValues(Operator op, const Value& left, const Value& right) {
    if (left.isNumber() && right.isNumber()) {
        return apply(op, Number::of(left), Number::of(right)).truth();
    }
    const bool isEquality = op == Operator::Equal || op == Operator::NotEqual;
    if (left.data.index() != right.data.index()) {
        if (isEquality) return op == Operator::NotEqual;
        throw mismatch(op, left, right);
    }
    if (const auto* text = std::get_if<std::string>(&left.data)) {
        return compare(op, text->compare(std::get<std::string>(right.data)), 0);
    }
    const auto& first = std::get<List>(left.data);
    const auto& second = std::get<List>(right.data);
    const auto [one, other] = std::ranges::mismatch(first, second, areEqual);
    if (one == first.end() || other == second.end())
        return compare(op, first.size(), second.size());
    return isEquality ? op == Operator::NotEqual : compareValues(op, *one, *other);
}

bool contains(const Value& sequence, const Value& wanted) {
    if (const auto* list = std::get_if<List>(&sequence.data)) {
        return std::ranges::any_of(*list,
                                   [&](const Value& item) { return areEqual(item, wanted); });
    }
    const auto* text = std::get_if<std::string>(&sequence.data);
    const auto* part = std::get_if<std::string>(&wanted.data);
    if (text == nullptr || part == nullptr) throw mismatch(Operator::In, wanted, sequence);
    // Unlike find(), it takes linear time.
    return memmem(text->data(), text->size(), part->data(), part->size()) != nullptr;
}

/// Both are lists, or both strings.
void append(Value& to, const Value& more) {
    if (auto* list = std::get_if<List>(&to.data)) {
        const auto& items = std::get<List>(more.data);
        list->insert(list->end(), items.begin(), items.end());
    } else {
        std::get<std::string>(to.data) += std::get<std::string>(more.data);
    }
}

Value repeat(const Value& sequence, const Value& times, Meter& meter) {
    const auto count = static_cast<std::size_t>(
        std::clamp<std::int64_t>(toInteger(times, "repetition"), 0, maxItems + 1));
    requireRoom(count * lengthOf(sequence));
    meter.chargeFor(sequence, count);
    Value result =
        std::holds_alternative<List>(sequence.data) ? Value{List()} : Value{std::string()};
    for (std::size_t done = 0; done < count; ++done) append(result, sequence);
    return result;
}

}  // namespace

std::size_t weightOf(const Value& value, std::size_t depth) {
    if (depth > maxNesting)
        throw Failure(fmt::format("lists cannot be nested more than {} deep", maxNesting));
    std::size_t weight = 1;
    if (const auto* text = std::get_if<std::string>(&value.data)) weight += text->size();
    if (const auto* list = std::get_if<List>(&value.data)) {
        for (const Value& item : *list) weight += weightOf(item, depth + 1);
    }
    return weight;
}

void Meter::chargeFor(const Value& value, std::size_t times) {
    charge(weightOf(value) * times);
}

void Meter::refuse() {
    throw Failure(fmt::format("it takes more than {} steps to evaluate", maxSteps));
}

Number toNumber(const Value& value, std::string_view user) {
    if (value.isNumber()) return Number::of(value);
    throw Failure(fmt::format("{} needs a number, not {}", user, value.typeName()));
}

std::int64_t toInteger(const Value& value, std::string_view user) {
    if (value.isNumber() && !std::holds_alternative<double>(value.data))
        return Number::of(value).bits;
    throw needsInteger(user, value);
}

Failure needsInteger(std::string_view user, const Value& given) {
    return Failure(fmt::format("{} needs an integer, not {}{}", user, given.typeName(),
                               given.isNumber() ? "; '//' divides without a fraction" : ""));
}

std::size_t lengthOf(const Value& sequence) {
    if (const auto* list = std::get_if<List>(&sequence.data)) return list->size();
    if (const auto* text = std::get_if<std::string>(&sequence.data)) return text->size();
    throw Failure(fmt::format("expected a list or a string, not {}", sequence.typeName()));
}

void requireRoom(std::size_t length) {
    if (length <= maxItems) return;
    throw Failure(fmt::format("a list or string cannot hold more than {} items", maxItems));
}

Value apply(Operator op, const Value& left, const Value& right, Meter& meter) {
    if (left.isNumber() && right.isNumber() && op != Operator::In) {
        const Number result = apply(op, Number::of(left), Number::of(right));
        const bool bothBool =
            std::holds_alternative<bool>(left.data) && std::holds_alternative<bool>(right.data);
        return isComparison(op) || (isBitwise(op) && bothBool) ? Value{result.truth()}
                                                               : result.value();
    }
    meter.chargeFor(left);
    meter.chargeFor(right);
    if (op == Operator::In) return {contains(right, left)};
    if (isComparison(op)) return {compareValues(op, left, right)};
    if (op == Operator::Multiply && right.isNumber()) return repeat(left, right, meter);
    if (op == Operator::Multiply && left.isNumber()) return repeat(right, left, meter);
    if (op != Operator::Add || left.data.index() != right.data.index())
        throw mismatch(op, left, right);
    requireRoom(lengthOf(left) + lengthOf(right));
    Value joined = left;
    append(joined, right);
    return joined;
}

}  // namespace hone::expr
