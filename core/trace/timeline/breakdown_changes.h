#pragma once

#include "core/trace/timeline/timeline.h"

namespace hone {

/// One kind and name in two breakdowns. The side that lacks it has zeros.
struct BreakdownChange {
    LaneKind kind = LaneKind::Kernel;
    std::string name;
    WorkTotal own;
    WorkTotal other;

    [[nodiscard]] std::int64_t nanoseconds() const { return own.nanoseconds - other.nanoseconds; }
};

/// By kind, and then the greatest change in total time first.
std::vector<BreakdownChange> compareBreakdowns(std::span<const BreakdownLine> own,
                                               std::span<const BreakdownLine> other);

}  // namespace hone
