#pragma once

#include "core/report/subject.h"

namespace hone {

/// One HTML file that needs no other, and no script.
struct Report {
    std::string html;
    /// What it lacks and why, for the user; empty if nothing.
    std::string shortfall;
};

/// Of a run, a suite run or a profile, as in `reportOn({database, Subject::Kind::Run, run.id})`.
/// It takes about a second, on any thread. Throws InputError or Error.
Report reportOn(const Subject& subject);

/// Throws InputError unless the name ends in .html or .htm and is not that of a database.
void checkReportFile(const std::filesystem::path& file);

}  // namespace hone
