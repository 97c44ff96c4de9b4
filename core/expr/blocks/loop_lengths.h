#pragma once

#include <vector>

#include "core/expr/arithmetic.h"
#include "core/expr/blocks/operations.h"

namespace hone::expr::blocks {

/// Gives the variable in `slot` each value of a range.
struct Loop {
    std::size_t slot = 0;
    Formula start;
    Formula stop;
    Formula step;
    /// For the estimate of its cost.
    double typicalLength = 1;
};

/// The values of one lane's loop.
struct Span {
    Integer start = 0;
    Integer step = 1;
    Integer length = 0;

    [[nodiscard]] Integer at(Integer position) const {
        return Plus()(start, Times()(position, step));
    }
};

/// One for each lane. Throws Failure.
std::vector<Span> spansOf(const Loop& loop, const Frame& frame);

/// Tells how long loops will be, from their bounds at a few values of each variable.
class LoopSampler {
public:
    void bind(std::size_t slot, const Span& values);
    /// The median length, so that one long row of a sparse matrix doesn't count for all. 1 where
    /// the bounds fail or have loops themselves. Binds the loop's variable for those within it.
    double enter(const Loop& loop);

private:
    static constexpr std::size_t lanes = 9;

    void bindLanes(std::size_t slot, const std::vector<Span>& spans);

    std::array<std::array<Integer, lanes>, maxVariables> m_samples{};
};

}  // namespace hone::expr::blocks
