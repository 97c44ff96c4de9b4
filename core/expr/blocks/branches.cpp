#include <algorithm>

#include "core/expr/blocks/operations.h"

namespace hone::expr::blocks {
namespace {

using Type = Formula::Type;

/// Sets `out` to `formula` in the lanes where the truth of `guide` is `wanted`. `guide` may be
/// `out`.
template <class Guide, class T>
void runWhere(const Guide* guide, bool wanted, const Formula& formula, const Frame& frame, T* out) {
    Block<Integer> lanes;
    Block<T> storage;
    // Most blocks go one way, and a search shows that sooner than a list of lanes would.
    const auto isLikeFirst = [first = guide[0] != 0](Guide value) { return (value != 0) == first; };
    if (std::all_of(guide, guide + frame.count, isLikeFirst)) {
        if ((guide[0] != 0) == wanted)
            std::copy_n(formula.run(frame, storage.data()), frame.count, out);
    } else {
        const std::size_t count = findLanes(guide, frame.count, wanted, lanes.data());
        Subframe part(frame, formula.traits().variables);
        const T* values = formula.run(part.select(lanes.data(), count), storage.data());
        for (std::size_t k = 0; k < count; ++k) out[lanes[k]] = values[k];
    }
}

template <class T>
Step<T> choosing(const Formula& condition, const Formula& ifTrue, const Formula& ifFalse) {
    return [=](const Frame& frame, T* out) {
        Block<Integer> storage;
        const Integer* truths = condition.run(frame, storage.data());
        runWhere(truths, true, ifTrue, frame, out);
        runWhere(truths, false, ifFalse, frame, out);
        return out;
    };
}

template <class T>
Step<T> replacing(const Formula& left, bool whereTruthIs, const Formula& right) {
    return [=](const Frame& frame, T* out) {
        const T* values = left.run(frame, out);
        if (values != out) std::copy_n(values, frame.count, out);
        runWhere(out, whereTruthIs, right, frame, out);
        return out;
    };
}

Formula shortCircuit(const Formula& left, bool goesOnIf, const Formula& right) {
    const Type type = std::max(left.type(), right.type());
    Formula::Traits traits = left.traits() | right.traits();
    traits.reads = left.traits().reads;
    if (type == Type::Float) return {replacing<double>(left, goesOnIf, right), traits};
    return {replacing<Integer>(left, goesOnIf, right), traits, type};
}

}  // namespace

Formula choose(const Formula& condition, const Formula& ifTrue, const Formula& ifFalse) {
    const Type type = std::max(ifTrue.type(), ifFalse.type());
    Formula::Traits traits = condition.traits() | ifTrue.traits() | ifFalse.traits();
    // The dearer branch may be for a few elements only.
    traits.reads -= std::max(ifTrue.traits().reads, ifFalse.traits().reads);
    if (type == Type::Float) return {choosing<double>(truthOf(condition), ifTrue, ifFalse), traits};
    return {choosing<Integer>(truthOf(condition), ifTrue, ifFalse), traits, type};
}

Formula both(const Formula& left, const Formula& right) {
    return shortCircuit(left, true, right);
}

Formula either(const Formula& left, const Formula& right) {
    return shortCircuit(left, false, right);
}

}  // namespace hone::expr::blocks
