#pragma once

#include "core/report/html_page.h"

// The parts that reports are put together from.
namespace hone {

/// The winner, with its figures and its final round.
void addWinner(HtmlPage& page, const Dataset& results);
/// When, where and from what a run was made.
HtmlPage::Facts factsOfRun(const Run& run);
/// Each choice of parameters starts on those that matter most.
void addRunPlots(HtmlPage& page, const Dataset& results);
void addBestResults(HtmlPage& page, const Dataset& results);
void addFailures(HtmlPage& page, const Dataset& results);
/// How the sources differ from the baseline's. There must be one.
void addSourceChanges(HtmlPage& page, const Dataset& results);
void addSources(HtmlPage& page, std::span<const SourceFile> files);

/// The diagnosis, hot lines, plots and figures.
void addProfile(HtmlPage& page, const std::shared_ptr<const ProfileStudy>& study);
/// The newest of those that explain one of the results.
void addProfilesOfRun(HtmlPage& page, const Dataset& results);

/// The results, devices and plots.
void addSuite(HtmlPage& page, const std::shared_ptr<const SuiteReport>& suite);

}  // namespace hone
