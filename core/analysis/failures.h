#pragma once

#include "core/analysis/dataset.h"

namespace hone {

/// Results that failed for the same reason.
struct FailureGroup {
    Status status = Status::Wrong;
    /// That of the first.
    std::string message;
    /// In rising order.
    std::vector<Row> rows;
};

/// Groups what Store::failures() gives, largest group first. Messages that differ only in their
/// numbers share a cause, unless a compiler gave them for different lines.
std::vector<FailureGroup> groupFailures(
    const Dataset& data, const std::vector<std::pair<std::int64_t, std::string>>& failures);

/// How many of another run's failures have this group's cause.
std::size_t countLike(const FailureGroup& group, std::span<const FailureGroup> others);

}  // namespace hone
