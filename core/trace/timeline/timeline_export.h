#pragma once

#include <filesystem>
#include <ostream>

#include "core/trace/timeline/timeline.h"

namespace hone {

/// Chrome's trace event format, which Perfetto opens. Times count from the timeline's zero, so that
/// a reader's doubles keep their nanoseconds.
void writePerfetto(const Timeline& timeline, std::ostream& out,
                   const TimelineProgress& progress = {});
/// The file is replaced only once it is whole.
void exportPerfetto(const Timeline& timeline, const std::filesystem::path& file,
                    const TimelineProgress& progress = {});

std::string breakdownCsv(std::span<const BreakdownLine> lines);

}  // namespace hone
