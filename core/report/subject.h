#pragma once

#include "core/report/plots.h"
#include "core/suite/report.h"

namespace hone {

/// Something in a database to plot or report on.
struct Subject {
    enum class Kind : std::uint8_t { Run, Suite, Profile, Timeline };

    std::filesystem::path database;
    Kind kind = Kind::Run;
    std::int64_t id = 0;
    /// The number of another of its kind. A suite run also takes a variant and a device.
    std::vector<std::string> baseline;
    /// Of a run: an expression, as above the window's table.
    std::string filter;
    /// Of a run: a result to select, as the table numbers them.
    std::optional<std::int64_t> result;
};

/// Nothing unless the whole word is a whole number.
std::optional<std::int64_t> numberIn(const std::string& word);

/// Each word is the number of a suite run in the database, a device, or else a variant.
SuiteBaseline readSuiteBaseline(std::span<const std::string> words,
                                const std::filesystem::path& database);
/// Throws InputError if the database has none with this number.
SuiteRun storedSuiteRun(const std::filesystem::path& database, std::int64_t id);

/// "run", "suite run", "profile" or "timeline".
std::string_view nameOf(Subject::Kind kind);

/// The newest of the first kind that the database has, among the kinds with that plot if one is
/// named. A run without results comes last. Throws InputError if there is none.
Subject newestSubject(const std::filesystem::path& database, const std::string& plot = {});

// These throw InputError where the database lacks it or its baseline.

Dataset openRun(const Subject& subject);
std::shared_ptr<const SuiteReport> openSuite(const Subject& subject);
std::shared_ptr<const ProfileStudy> openProfile(const Subject& subject);
std::vector<Plot> plotsOf(const Subject& subject);

/// The plots of that kind, to name but not to make.
std::vector<Plot> plotsOfKind(Subject::Kind kind);

/// Throws InputError if writing this file would replace a database.
void refuseDatabaseAsOutput(const std::filesystem::path& file);

}  // namespace hone
