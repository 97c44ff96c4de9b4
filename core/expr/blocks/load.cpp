#include <fmt/core.h>

#include <algorithm>

#include "core/expr/blocks/operations.h"

namespace hone::expr::blocks {
namespace {

bool areConsecutive(const Integer* positions, std::size_t count) {
    // The ends rule out most others; memcmp then compares faster than a loop would.
    const Integer first = positions[0];
    if (positions[count - 1] - first != static_cast<Integer>(count) - 1) return false;
    Block<Integer> run;
    countFrom(first, count, run.data());
    return std::equal(positions, positions + count, run.begin());
}

template <class T>
Step<T> loading(const std::string& name, const ArrayView& array, const Formula& index,
                std::shared_ptr<const void> owner) {
    return [name, array, index, owner = std::move(owner)](const Frame& frame, T* out) {
        Block<Integer> storage;
        const Integer* positions = index.run(frame, storage.data());
        const auto isInside = [&](Integer at) {
            return static_cast<std::size_t>(at) < array.count;
        };
        const Integer* end = positions + frame.count;
        if (isInside(positions[0]) && isInside(end[-1]) && areConsecutive(positions, frame.count)) {
            loadScalars(array, positions[0], frame.count, out);
            return out;
        }
        if (const Integer* outside = std::find_if_not(positions, end, isInside); outside != end) {
            throw Failure(fmt::format("index {} is outside '{}', which has {} elements", *outside,
                                      name, array.count));
        }
        gatherScalars(array, positions, frame.count, out);
        return out;
    };
}

}  // namespace

Formula load(const std::string& name, const ArrayView& array, const Formula& index,
             std::shared_ptr<const void> owner) {
    requireInteger(index, "an index");
    if (isFloat(array.type))
        return {loading<double>(name, array, index, std::move(owner)), index.traits()};
    return {loading<Integer>(name, array, index, std::move(owner)), index.traits()};
}

}  // namespace hone::expr::blocks
