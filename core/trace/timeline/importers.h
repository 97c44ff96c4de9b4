#pragma once

#include <optional>

#include "core/trace/timeline/timeline_builder.h"
#include "core/trace/timeline/trace_file.h"

/// One reader for each format. They throw InputError.
namespace hone {

void readChromeJson(TraceFile& file, TimelineBuilder& builder);
void readRocprofCsv(TraceFile& file, TimelineBuilder& builder);
void readNsightSqlite(TraceFile& file, TimelineBuilder& builder);

/// A decimal number of microseconds, to the nearest nanosecond. A double would lose up to 125 ns of
/// a Unix time. Nothing for other text, or beyond latestTime.
std::optional<std::int64_t> parseMicroseconds(std::string_view text);

}  // namespace hone
