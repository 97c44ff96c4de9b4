#include "core/expr/blocks/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/data/transform.h"
#include "core/expr/arithmetic.h"

namespace hone::expr::blocks {
namespace {

template <class T>
Step<T> repeating(T value) {
    return [block = std::vector<T>(blockSize, value)](const Frame&, T*) { return block.data(); };
}

}  // namespace

Subframe::Subframe(const Frame& parent, Variables needed) : m_parent(parent) {
    for (; needed != 0; needed &= needed - 1) {
        const int slot = std::countr_zero(needed);
        if (parent.variables[slot] != nullptr) m_kept |= 1U << slot;
    }
    m_storage = std::make_unique_for_overwrite<Block<Integer>[]>(std::popcount(m_kept));
}

Frame& Subframe::select(const Integer* lanes, std::size_t count) {
    m_frame.count = count;
    Block<Integer>* column = m_storage.get();
    for (Variables left = m_kept; left != 0; left &= left - 1, ++column) {
        const int slot = std::countr_zero(left);
        const Integer* values = m_parent.variables[slot];
        for (std::size_t k = 0; k < count; ++k) (*column)[k] = values[lanes[k]];
        m_frame.variables[slot] = column->data();
    }
    return m_frame;
}

void countFrom(Integer first, std::size_t count, Integer* out) {
    static constexpr Block<Integer> offsets = [] {
        Block<Integer> block{};
        std::iota(block.begin(), block.end(), 0);
        return block;
    }();
    transformItems(offsets.data(), count, out, [first](Integer offset) { return first + offset; });
}

Formula::Formula(Step<Integer> step, Traits traits, Type type)
    : m_type(type),
      m_traits(traits),
      m_integers(std::make_shared<Step<Integer>>(std::move(step))) {}

Formula::Formula(Step<double> step, Traits traits, Type type)
    : m_type(type), m_traits(traits), m_floats(std::make_shared<Step<double>>(std::move(step))) {}

Formula Formula::constant(const Value& value) {
    Formula formula(repeating(value.number()), {});
    formula.m_value = value;
    if (!std::holds_alternative<double>(value.data)) {
        formula.m_type = std::holds_alternative<bool>(value.data) ? Type::Bool : Type::Int;
        formula.m_integers = std::make_shared<Step<Integer>>(repeating(Number::of(value).bits));
    }
    return formula;
}

Formula Formula::variable(std::size_t slot) {
    return {Step<Integer>([slot](const Frame& frame, Integer*) { return frame.variables[slot]; }),
            {1U << slot}};
}

Formula Formula::failing(const Failure& failure, Type type) {
    return {Step<Integer>([failure](const Frame&, Integer*) -> const Integer* { throw failure; }),
            {},
            type};
}

const double* Formula::run(const Frame& frame, double* out) const {
    if (m_floats) return (*m_floats)(frame, out);
    Block<Integer> storage;
    transformItems(run(frame, storage.data()), frame.count, out,
                   [](Integer value) { return static_cast<double>(value); });
    return out;
}

Value Formula::runOnce() const {
    double real = 0;
    if (isFloat()) return {*run({}, &real)};
    Integer whole = 0;
    whole = *run({}, &whole);
    return m_type == Type::Bool ? Value{whole != 0} : Value{whole};
}

void requireAffordable(double reads) {
    constexpr double mostReads = 1e14;
    if (reads <= mostReads) return;
    throw Failure(
        fmt::format("it takes about {:.0e} steps, and the limit is {:.0e}; a reference "
                    "kernel or a file can give the same values",
                    reads, mostReads));
}

std::size_t taskSize(std::size_t count, bool itemsLoop) {
    constexpr std::size_t worthAThread = 1 << 16;
    constexpr std::size_t tasks = 256;
    return std::max(count / tasks, itemsLoop ? 1 : worthAThread);
}

}  // namespace hone::expr::blocks
