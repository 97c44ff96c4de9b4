#pragma once

#include <filesystem>
#include <memory>

#include "core/trace/timeline/timeline_summary.h"

namespace hone {

class Timeline;

/// Reads Chrome or Kineto JSON, a rocprofv3 CSV trace or a folder of them, or an Nsight Systems
/// SQLite export, gzipped or not, into scratch space. Throws InputError.
std::shared_ptr<const Timeline> readTimeline(const std::filesystem::path& file,
                                             const TimelineProgress& progress = {});

/// Stores it whole or not at all. Makes the database if need be.
TimelineSummary storeTimeline(const Timeline& timeline, const std::filesystem::path& database);

/// Both in turn, so the database is not touched until the whole file has been read.
TimelineSummary importTimeline(const std::filesystem::path& file,
                               const std::filesystem::path& database,
                               const TimelineProgress& progress = {});

/// Oldest first.
std::vector<TimelineSummary> listTimelines(const std::filesystem::path& database);

/// Throws InputError if there is none with this id.
std::shared_ptr<const Timeline> openTimeline(const std::filesystem::path& database,
                                             std::int64_t id);

/// Tells Hone's own files from traces, without opening them as a database.
bool isHoneDatabase(const std::filesystem::path& file);

}  // namespace hone
