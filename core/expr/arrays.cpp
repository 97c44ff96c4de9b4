#include "core/expr/arrays.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/parallel.h"
#include "core/expr/blocks/compiler.h"

namespace hone {
namespace {

using namespace expr::blocks;

Formula compileChecked(const Expression& expression, const Scope& scope, const Arrays& arrays,
                       const std::optional<Span>& elements) {
    if (expression.empty()) throw expression.error("the expression is empty");
    std::vector<std::string> known;
    if (elements) known.emplace_back("i");
    for (const auto& entry : scope) known.push_back(entry.first);
    for (const auto& entry : arrays) known.push_back(entry.first);
    expression.requireNames(known);
    return compile(expression.root(), scope, arrays, elements);
}

/// From the first element that the mask keeps to the last.
Span keptElements(std::size_t count, const std::uint8_t* mask) {
    std::size_t first = 0;
    while (mask != nullptr && first < count && mask[first] == 0) ++first;
    while (mask != nullptr && first < count && mask[count - 1] == 0) --count;
    return {static_cast<Integer>(first), 1, static_cast<Integer>(count - first)};
}

template <class T>
const T* runAt(const Formula& formula, const Integer* elements, std::size_t count, T* storage) {
    Frame frame{count};
    frame.variables[elementSlot] = elements;
    try {
        return formula.run(frame, storage);
    } catch (const expr::Failure& failure) {
        if (count == 1)
            throw expr::Failure(fmt::format("{}, at i = {}", failure.what(), *elements));
        // Steps don't track their elements, so look for the first that fails on its own.
        for (std::size_t k = 0; k < count; ++k) runAt(formula, elements + k, 1, storage);
        throw;
    }
}

struct Target {
    ScalarType type;
    std::byte* data;
    const std::uint8_t* mask;
};

template <class T>
void writeBlock(const Formula& formula, const Target& target, std::size_t first,
                std::size_t count) {
    Block<Integer> elements;
    const std::uint8_t* mask = target.mask == nullptr ? nullptr : target.mask + first;
    if (mask == nullptr || std::memchr(mask, 0, count) == nullptr) {
        countFrom(static_cast<Integer>(first), count, elements.data());
    } else {
        count = findLanes(mask, count, true, elements.data());
        for (std::size_t k = 0; k < count; ++k) elements[k] += static_cast<Integer>(first);
    }
    if (count == 0) return;

    Block<T> storage;
    const T* values = runAt(formula, elements.data(), count, storage.data());
    const auto follow = [&](std::size_t from, std::size_t to) {
        return elements[to] - elements[from] == static_cast<Integer>(to - from);
    };
    for (std::size_t from = 0, to = 0; from < count; from = to) {
        if (follow(from, count - 1)) to = count;
        while (to < count && follow(from, to)) ++to;
        storeScalars(values + from, to - from, target.type,
                     target.data + elements[from] * sizeOf(target.type));
    }
}

}  // namespace

void evaluateElements(const Expression& expression, const Scope& scope, const Arrays& arrays,
                      ScalarType type, std::size_t count, void* out, const std::uint8_t* mask) {
    try {
        const Formula formula =
            compileChecked(expression, scope, arrays, keptElements(count, mask));
        const std::size_t skipped = mask == nullptr ? 0 : std::count(mask, mask + count, 0);
        requireAffordable(static_cast<double>(count - skipped) * formula.traits().reads);
        const Target target{type, static_cast<std::byte*>(out), mask};
        const auto write = formula.isFloat() ? writeBlock<double> : writeBlock<Integer>;
        parallelFor(count, taskSize(count, formula.traits().loops),
                    [&](std::size_t first, std::size_t last) {
                        for (; first < last; first += blockSize)
                            write(formula, target, first, std::min(blockSize, last - first));
                    });
    } catch (const expr::Failure& failure) {
        throw expression.error(failure.what());
    }
}

Value evaluateOver(const Expression& expression, const Scope& scope, const Arrays& arrays) {
    const auto isArray = [&](const std::string& name) { return arrays.contains(name); };
    if (std::ranges::none_of(expression.names(), isArray)) return expression.evaluate(scope);
    try {
        return compileChecked(expression, scope, arrays, std::nullopt).runOnce();
    } catch (const expr::Failure& failure) {
        throw expression.error(failure.what());
    }
}

}  // namespace hone
