#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace hone {

/// The two are numbered apart.
enum class RunKind : std::uint8_t { Tuning, Suite };

/// What is unset stays as it is.
struct Relabelling {
    std::optional<std::string> label;
    std::optional<std::string> notes;
};

/// Throws InputError if there is no such database or run.
void relabelRun(const std::filesystem::path& database, RunKind kind, std::int64_t id,
                const Relabelling& change);

struct SuiteRunListing {
    std::int64_t id = 0;
    std::string uuid;
    std::string started;
    std::string label;
    std::string notes;
    std::string gitCommit;
    /// Their names, with commas between.
    std::string devices;
    std::int64_t results = 0;
};

/// Oldest first.
std::vector<SuiteRunListing> listSuiteRuns(const std::filesystem::path& database);

}  // namespace hone
