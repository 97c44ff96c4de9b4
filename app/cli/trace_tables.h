#pragma once

#include "core/exchange/json_values.h"
#include "core/profile/profile.h"
#include "core/trace/timeline/breakdown_changes.h"

/// Timelines as text and as JSON. A table has the first `top` lines of each kind.
namespace hone::cli {

std::string formatTimeline(const TimelineSummary& summary);
std::string formatBreakdown(std::span<const BreakdownLine> lines, std::size_t top);
std::string formatBreakdownChanges(std::span<const BreakdownChange> changes, std::size_t top);
std::string formatTraceList(std::span<const Run> runs, std::span<const TimelineSummary> timelines,
                            std::span<const Profile> threadTraces);

Json timelineJson(const TimelineSummary& summary);
Json breakdownJson(std::span<const BreakdownLine> lines);
Json breakdownChangesJson(std::span<const BreakdownChange> changes);

}  // namespace hone::cli
