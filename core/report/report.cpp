#include "core/report/report.h"

#include <fmt/core.h>

#include "core/analysis/outcome.h"
#include "core/analysis/profile_study.h"
#include "core/report/sections.h"
#include "core/store/store.h"

namespace hone {
namespace {

std::string countResults(const ResultTable& table) {
    Summary summary{table.run()};
    for (Row row = 0; row < table.size(); ++row) {
        ++summary.counts.at(static_cast<std::size_t>(table.outcome(row).status));
        summary.reused += table.outcome(row).reused ? 1 : 0;
    }
    return formatCounts(summary);
}

std::string withLabel(const std::string& name, const std::string& label) {
    return label.empty() ? name : name + ", " + label;
}

Report reportOnRun(const Subject& subject) {
    const Dataset results = openRun(subject);
    const Run& run = results.table.run();
    HtmlPage page(withLabel(run.kernel + " on " + run.deviceName, run.label),
                  countResults(results.table));
    addWinner(page, results);
    page.section("Run");
    HtmlPage::Facts facts = factsOfRun(run);
    facts.emplace_back("Filter", subject.filter);
    if (results.baseline) {
        const Run& other = results.baseline->table.run();
        facts.emplace_back("Baseline", withLabel(fmt::format("Run {}", other.id), other.label));
    }
    page.facts(facts);
    addRunPlots(page, results);
    addBestResults(page, results);
    addFailures(page, results);
    addProfilesOfRun(page, results);
    if (results.baseline) {
        page.section("Changes");
        addSourceChanges(page, results);
    }
    addSources(page, Store(subject.database).files(run));
    return page.finish();
}

Report reportOnSuite(const Subject& subject) {
    const std::shared_ptr<const SuiteReport> suite = openSuite(subject);
    HtmlPage page(withLabel(fmt::format("Suite run {}", suite->run.id), suite->run.label),
                  summariseSuite(*suite));
    addSuite(page, suite);
    return page.finish();
}

Report reportOnProfile(const Subject& subject) {
    const std::shared_ptr<const ProfileStudy> study = openProfile(subject);
    const Profile& profile = study->profile();
    HtmlPage page(fmt::format("Profile {} of {}", profile.id, profile.kernel), profile.started);
    page.section("Diagnosis");
    addProfile(page, study);
    addSources(page, profile.sources);
    return page.finish();
}

}  // namespace

Report reportOn(const Subject& subject) {
    if (subject.kind == Subject::Kind::Run) return reportOnRun(subject);
    if (subject.kind == Subject::Kind::Suite) return reportOnSuite(subject);
    if (subject.kind == Subject::Kind::Profile) return reportOnProfile(subject);
    throw InputError({subject.database}, "it has no run, suite run or profile to report on");
}

void checkReportFile(const std::filesystem::path& file) {
    refuseDatabaseAsOutput(file);
    const std::string extension = lowerCase(file.extension().string());
    if (extension != ".html" && extension != ".htm")
        throw InputError({file}, "the name of a report must end in .html");
}

}  // namespace hone
