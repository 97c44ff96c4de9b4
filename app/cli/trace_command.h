#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace hone::cli {

struct TraceArguments {
    /// A trace, a folder or a Hone database.
    std::filesystem::path input;
    std::filesystem::path database;
    /// What to show of a Hone database.
    std::optional<std::int64_t> run;
    std::optional<std::int64_t> show;
    std::optional<std::int64_t> profile;
    /// A trace; or N or run:N, of the same database.
    std::string against;
    std::filesystem::path perfetto;
    std::filesystem::path csv;
    /// The lines of each kind in a table.
    std::size_t top = 15;
};

int traceCommand(const TraceArguments& arguments, bool json);

}  // namespace hone::cli
