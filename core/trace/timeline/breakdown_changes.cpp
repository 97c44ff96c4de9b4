#include "core/trace/timeline/breakdown_changes.h"

#include <algorithm>

namespace hone {

std::vector<BreakdownChange> compareBreakdowns(std::span<const BreakdownLine> own,
                                               std::span<const BreakdownLine> other) {
    std::map<std::pair<LaneKind, std::string_view>, std::pair<WorkTotal, WorkTotal>> both;
    for (const BreakdownLine& line : own)
        both[{line.kind, line.name}].first = {line.count, line.total};
    for (const BreakdownLine& line : other)
        both[{line.kind, line.name}].second = {line.count, line.total};
    std::vector<BreakdownChange> changes;
    changes.reserve(both.size());
    for (const auto& [key, totals] : both)
        changes.push_back({key.first, std::string(key.second), totals.first, totals.second});
    std::ranges::stable_sort(changes, {}, [](const BreakdownChange& change) {
        return std::pair(change.kind, -std::abs(change.nanoseconds()));
    });
    return changes;
}

}  // namespace hone
