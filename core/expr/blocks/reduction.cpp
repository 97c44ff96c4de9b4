#include "core/expr/blocks/reduction.h"

#include <algorithm>
#include <limits>

#include "core/base/parallel.h"
#include "core/expr/arithmetic.h"
#include "core/expr/blocks/operations.h"

namespace hone::expr::blocks {
namespace {

using Id = Function::Id;
using Type = Formula::Type;

template <class T, class Operation>
T foldItems(T total, const T* items, std::size_t count) {
    // Separate totals let the additions overlap.
    constexpr std::size_t width = 8;
    const Operation operation;
    std::size_t k = 0;
    if (count >= 2 * width) {
        std::array<T, width> totals;
        std::copy_n(items, width, totals.begin());
        for (k = width; k + width <= count; k += width) {
#pragma GCC unroll 8
            for (std::size_t at = 0; at < width; ++at)
                totals[at] = operation(totals[at], items[k + at]);
        }
        for (const T part : totals) total = operation(total, part);
    }
    for (; k < count; ++k) total = operation(total, items[k]);
    return total;
}

template <class T>
struct Fold {
    T (*apply)(T total, const T* items, std::size_t count);
    T identity;
    bool needsItems = false;
};

template <class T>
Fold<T> foldFor(Id kind) {
    using Limits = std::numeric_limits<T>;
    switch (kind) {
    case Id::Sum:
        return {foldItems<T, Plus>, 0};
    case Id::Prod:
        return {foldItems<T, Times>, 1};
    case Id::All:
        return {foldItems<T, Smaller>, 1};
    case Id::Any:
        return {foldItems<T, Larger>, 0};
    case Id::Min:
        return {foldItems<T, Smaller>, Limits::has_infinity ? Limits::infinity() : Limits::max(),
                true};
    default:
        return {foldItems<T, Larger>, Limits::has_infinity ? -Limits::infinity() : Limits::min(),
                true};
    }
}

/// Packs the iterations of all lanes, however ragged, into full blocks. A variable of its own tells
/// for each iteration which lane's total it goes to.
template <class T>
class Reduction {
public:
    Reduction(Id kind, Sequence sequence, std::size_t ownerSlot)
        : m_fold(foldFor<T>(kind)), m_sequence(std::move(sequence)), m_ownerSlot(ownerSlot) {
        Formula::Traits inner = m_sequence.item.traits();
        Variables own = 0;
        double iterations = 1;
        for (const Clause& clause : m_sequence.clauses) {
            if (const auto* loop = std::get_if<Loop>(&clause)) {
                inner = inner | loop->start.traits() | loop->stop.traits() | loop->step.traits();
                inner.loops |= own != 0;
                own |= 1U << loop->slot;
                iterations *= loop->typicalLength;
            } else {
                inner = inner | std::get<Formula>(clause).traits();
            }
        }
        m_needed = inner.variables | (1U << ownerSlot);
        m_outer = inner.variables & ~own;
        m_itemsLoop = inner.loops;
        m_reads = iterations * inner.reads;
    }

    [[nodiscard]] Formula::Traits traits() const { return {m_outer, true, m_reads}; }

    const T* operator()(const Frame& frame, T* out) const {
        Block<Total> totals;
        std::fill_n(totals.begin(), frame.count, m_outer == 0 ? reduceOnAllCores() : nothing());
        if (m_outer != 0) {
            Block<Integer> owners;
            countFrom(0, frame.count, owners.data());
            Frame owned = frame;
            owned.variables[m_ownerSlot] = owners.data();
            descend(0, owned, totals.data());
        }
        for (std::size_t k = 0; k < frame.count; ++k) {
            if (m_fold.needsItems && totals[k].isEmpty)
                throw Failure("min() or max() of an empty sequence");
            out[k] = totals[k].value;
        }
        return out;
    }

private:
    struct Total {
        T value;
        bool isEmpty;
    };

    [[nodiscard]] Total nothing() const { return {m_fold.identity, true}; }

    void add(Total& total, const T* items, std::size_t count) const {
        total = {m_fold.apply(total.value, items, count), false};
    }

    [[nodiscard]] Total reduceOnAllCores() const {
        const Span whole = spansOf(std::get<Loop>(m_sequence.clauses.front()), {}).front();
        requireAffordable(m_reads);
        const auto length = static_cast<std::size_t>(whole.length);
        const std::size_t task = taskSize(length, m_itemsLoop);
        std::vector<Total> parts(length / task + 1, nothing());
        parallelFor(length, task, [&](std::size_t first, std::size_t last) {
            parts[first / task] =
                m_sequence.buffer ? reduceBuffer(*m_sequence.buffer, first, last)
                                  : reduceSpan({whole.at(static_cast<Integer>(first)), whole.step,
                                                static_cast<Integer>(last - first)});
        });
        Total total = nothing();
        for (const Total& part : parts) {
            if (!part.isEmpty) add(total, &part.value, 1);
        }
        return total;
    }

    [[nodiscard]] Total reduceBuffer(const ArrayView& buffer, std::size_t first,
                                     std::size_t last) const {
        Total total = nothing();
        Block<T> items;
        for (; first < last; first += blockSize) {
            const std::size_t count = std::min(blockSize, last - first);
            loadScalars(buffer, first, count, items.data());
            add(total, items.data(), count);
        }
        return total;
    }

    [[nodiscard]] Total reduceSpan(Span span) const {
        Total total = nothing();
        const Integer owner = 0;
        Frame frame;
        frame.variables[m_ownerSlot] = &owner;
        iterate(0, frame, {span}, &total);
        return total;
    }

    void descend(std::size_t clause, const Frame& frame, Total* totals) const {
        if (clause == m_sequence.clauses.size()) {
            accumulate(frame, totals);
        } else if (const auto* loop = std::get_if<Loop>(&m_sequence.clauses[clause])) {
            iterate(clause, frame, spansOf(*loop, frame), totals);
        } else {
            Block<Integer> storage;
            Block<Integer> lanes;
            const Integer* truths =
                std::get<Formula>(m_sequence.clauses[clause]).run(frame, storage.data());
            const std::size_t count = findLanes(truths, frame.count, true, lanes.data());
            if (count > 0)
                descend(clause + 1, Subframe(frame, m_needed).select(lanes.data(), count), totals);
        }
    }

    void iterate(std::size_t clause, const Frame& frame, const std::vector<Span>& spans,
                 Total* totals) const {
        Subframe iterations(frame, m_needed);
        Block<Integer> lanes;
        Block<Integer> values;
        std::size_t count = 0;
        const auto flush = [&] {
            Frame& inner = iterations.select(lanes.data(), count);
            inner.variables[std::get<Loop>(m_sequence.clauses[clause]).slot] = values.data();
            descend(clause + 1, inner, totals);
            count = 0;
        };
        for (std::size_t lane = 0; lane < spans.size(); ++lane) {
            const Span span = spans[lane];
            for (Integer done = 0; done < span.length;) {
                const std::size_t taken =
                    std::min<std::size_t>(span.length - done, blockSize - count);
                for (std::size_t k = count; k < count + taken; ++k) {
                    lanes[k] = static_cast<Integer>(lane);
                    values[k] = span.at(done++);
                }
                count += taken;
                if (count == blockSize) flush();
            }
        }
        if (count > 0) flush();
    }

    void accumulate(const Frame& frame, Total* totals) const {
        Block<T> storage;
        const T* items = m_sequence.item.run(frame, storage.data());
        // Owners never decrease along a frame.
        const Integer* owners = frame.variables[m_ownerSlot];
        for (std::size_t first = 0, last = 0; first < frame.count; first = last) {
            if (owners[first] == owners[frame.count - 1]) last = frame.count;
            while (last < frame.count && owners[last] == owners[first]) ++last;
            add(totals[owners[first]], items + first, last - first);
        }
    }

    Fold<T> m_fold;
    Sequence m_sequence;
    std::size_t m_ownerSlot;
    Variables m_needed = 0;
    /// Those that are bound outside it.
    Variables m_outer = 0;
    bool m_itemsLoop = false;
    double m_reads = 0;
};

template <class T>
Formula makeReduction(Id kind, Sequence sequence, std::size_t spareSlot, Type type) {
    const Reduction<T> reduction(kind, std::move(sequence), spareSlot);
    return {Step<T>(reduction), reduction.traits(), type};
}

}  // namespace

Formula reduce(Id kind, Sequence sequence, std::size_t spareSlot) {
    if (kind == Id::All || kind == Id::Any) {
        sequence.item = truthOf(sequence.item);
        sequence.buffer.reset();
    }
    const bool counts = kind == Id::Sum || kind == Id::Prod;
    const Type type = std::max(sequence.item.type(), counts ? Type::Int : Type::Bool);
    if (type == Type::Float)
        return makeReduction<double>(kind, std::move(sequence), spareSlot, type);
    return makeReduction<Integer>(kind, std::move(sequence), spareSlot, type);
}

}  // namespace hone::expr::blocks
