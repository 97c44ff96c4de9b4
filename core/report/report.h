#pragma once

#include "core/compare/comparison.h"
#include "core/report/subject.h"

namespace hone {

/// One HTML file that needs no other, and no script.
struct Report {
    std::string html;
    /// What it lacks and why, for the user; empty if nothing.
    std::string shortfall;
};

/// Of a run, a suite run or a profile, as in `reportOn({database, Subject::Kind::Run, run.id})`.
/// It may take seconds, and any thread may call it.
/// Throws InputError or Error.
Report reportOn(const Subject& subject);

/// Of what compareResults() finds, with the plots and source changes of the gravest searches.
Report reportOnComparison(const ComparedSource& base, const ComparedSource& latest,
                          const CompareOptions& options = {});

/// Throws InputError unless the name ends in .html or .htm and is not that of a database.
void checkReportFile(const std::filesystem::path& file);

}  // namespace hone
