#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>

namespace hone {

struct MergeCounts {
    std::size_t added = 0;
    /// They gave way to another copy, such as a later one of an unfinished run.
    std::size_t updated = 0;
    std::size_t present = 0;
};

/// By table: "runs", "suite_runs", "profiles" and "timelines". Those that no source has are absent.
using MergeReport = std::map<std::string, MergeCounts>;

/// Adds what the sources have and `database` lacks, all of it or nothing, and makes the file if
/// need be. The outcome is the same in any order and after any repetition, but for the numbers of
/// what is added. Throws InputError for a source that is missing, foreign, newer or damaged.
/// `cancelled` is asked often, and makes it throw Stopped by saying yes.
MergeReport mergeDatabases(std::span<const std::filesystem::path> sources,
                           const std::filesystem::path& database,
                           const std::function<bool()>& cancelled = {});

/// "2 runs added, 1 run updated, 3 profiles already there"
std::string describeMerge(const MergeReport& report);

}  // namespace hone
