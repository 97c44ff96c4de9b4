#include "core/report/subject.h"

#include <fmt/core.h>

#include "core/analysis/baseline.h"
#include "core/analysis/filter.h"
#include "core/analysis/history.h"
#include "core/analysis/profile_study.h"
#include "core/analysis/suite_figures.h"
#include "core/exchange/number_text.h"
#include "core/profile/profile_store.h"
#include "core/share/labels.h"
#include "core/store/store.h"
#include "core/suite/suite_store.h"
#include "core/trace/timeline/timeline_store.h"

namespace hone {
namespace {

using Kind = Subject::Kind;

template <class Stored>
const Stored& numbered(const std::vector<Stored>& all, std::int64_t id, const Subject& subject) {
    const auto found = std::ranges::find(all, id, &Stored::id);
    if (found != all.end()) return *found;
    throw InputError({subject.database}, fmt::format("it has no {} {}", nameOf(subject.kind), id));
}

std::optional<std::int64_t> numberOfBaseline(const Subject& subject) {
    if (subject.baseline.empty()) return std::nullopt;
    const std::optional<std::int64_t> number = numberIn(subject.baseline.front());
    if (number && subject.baseline.size() == 1 && number != subject.id) return number;
    throw InputError(
        fmt::format("the baseline of a {0} is the number of one other {0}", nameOf(subject.kind)));
}

void refuseWhatIsForRuns(const Subject& subject) {
    if (subject.filter.empty() && !subject.result) return;
    throw InputError(
        fmt::format("a {} has no results to filter or select from", nameOf(subject.kind)));
}

Dataset filteredResults(const Subject& subject, const Run& run) {
    Dataset results{.table = loadResults(subject.database, run), .database = subject.database};
    if (!subject.filter.empty())
        results.hidden = rejectedBy(Expression(subject.filter, {"--filter"}), results.table);
    return results;
}

template <class Stored>
std::int64_t lastId(const std::vector<Stored>& all) {
    return all.empty() ? 0 : all.back().id;
}

/// 0 for none.
std::int64_t newestOfKind(const std::filesystem::path& database, Kind kind) {
    if (kind == Kind::Suite) return lastId(listSuiteRuns(database));
    if (kind == Kind::Profile) return lastId(listProfiles(database));
    if (kind == Kind::Timeline) return lastId(listTimelines(database));
    const Store store(database);
    const std::vector<Run> runs = store.runs();
    const auto found = std::find_if(runs.rbegin(), runs.rend(),
                                    [&](const Run& run) { return store.resultCount(run) > 0; });
    return found == runs.rend() ? lastId(runs) : found->id;
}

}  // namespace

std::optional<std::int64_t> numberIn(const std::string& word) {
    return numberFromText<std::int64_t>(word);
}

SuiteBaseline readSuiteBaseline(std::span<const std::string> words,
                                const std::filesystem::path& database) {
    SuiteBaseline baseline;
    for (const std::string& word : words) {
        if (const std::optional<std::int64_t> id = numberIn(word)) {
            baseline.run = storedSuiteRun(database, *id);
        } else if (apiOf(word) == "host" || word.find(':') != std::string::npos) {
            baseline.device = word;
        } else {
            baseline.variant = word;
        }
    }
    return baseline;
}

SuiteRun storedSuiteRun(const std::filesystem::path& database, std::int64_t id) {
    return numbered(readSuiteRuns(database, id), id, {database, Kind::Suite});
}

std::string_view nameOf(Kind kind) {
    constexpr std::array<std::string_view, 4> names{"run", "suite run", "profile", "timeline"};
    return names.at(static_cast<std::size_t>(kind));
}

Subject newestSubject(const std::filesystem::path& database, const std::string& plot) {
    std::vector<std::string> names;
    std::vector<std::string> sought;
    for (const Kind kind : {Kind::Run, Kind::Suite, Kind::Profile, Kind::Timeline}) {
        const std::vector<Plot> plots = plotsOfKind(kind);
        for (const Plot& each : plots) names.push_back(each.name);
        if (!plot.empty() && std::ranges::count(plots, plot, &Plot::name) == 0) continue;
        if (const std::int64_t id = newestOfKind(database, kind); id != 0)
            return {database, kind, id};
        sought.emplace_back(nameOf(kind));
    }
    if (sought.empty())
        throw InputError(fmt::format("there is no plot '{}'{}", plot, suggestion(plot, names)));
    throw InputError({database}, "it has no " + join(sought, " and no "));
}

Dataset openRun(const Subject& subject) {
    const std::vector<Run> runs = Store(subject.database).runs();
    const Run& run = numbered(runs, subject.id, subject);
    Dataset results = filteredResults(subject, run);
    if (const std::optional<std::int64_t> id = numberOfBaseline(subject)) {
        const Run& other = numbered(runs, *id, subject);
        if (!canCompare(run, other))
            throw InputError(fmt::format("runs {} and {} have different objectives", run.id, *id));
        results.baseline = std::make_shared<const Dataset>(filteredResults(subject, other));
    }
    if (subject.result) {
        if (*subject.result < 1 || *subject.result > results.table.size()) {
            throw InputError(fmt::format("run {} has no result #{}: it has {}", run.id,
                                         *subject.result, results.table.size()));
        }
        results.current = static_cast<Row>(*subject.result - 1);
        results.selection = {*results.current};
    }
    return results;
}

std::shared_ptr<const SuiteReport> openSuite(const Subject& subject) {
    refuseWhatIsForRuns(subject);
    const SuiteRun run = storedSuiteRun(subject.database, subject.id);
    const SuiteBaseline baseline = subject.baseline.empty()
                                       ? defaultBaseline(run)
                                       : readSuiteBaseline(subject.baseline, subject.database);
    const SuiteRun& over = baseline.run ? *baseline.run : run;
    for (const auto& [word, name] : {std::pair(baseline.device, &SuiteResult::device),
                                     {baseline.variant, &SuiteResult::variant}}) {
        if (word && std::ranges::count(over.results, *word, name) == 0)
            throw InputError(
                fmt::format("suite run {} has no variant or device '{}'", over.id, *word));
    }
    return std::make_shared<const SuiteReport>(SuiteReport{run, baseline});
}

std::shared_ptr<const ProfileStudy> openProfile(const Subject& subject) {
    refuseWhatIsForRuns(subject);
    const auto load = [&](std::int64_t id) {
        return std::make_shared<const Profile>(loadProfile(subject.database, id));
    };
    const std::optional<std::int64_t> baseline = numberOfBaseline(subject);
    return std::make_shared<const ProfileStudy>(load(subject.id),
                                                baseline ? load(*baseline) : nullptr);
}

std::vector<Plot> plotsOf(const Subject& subject) {
    if (subject.kind == Kind::Run) return plotsOfRun(openRun(subject));
    if (subject.kind == Kind::Suite) return plotsOfSuite(openSuite(subject));
    if (subject.kind == Kind::Profile) return plotsOfProfile(openProfile(subject));
    refuseWhatIsForRuns(subject);
    if (!subject.baseline.empty()) throw InputError("a timeline's plot has no baseline");
    return plotsOfTimeline(
        [timeline = openTimeline(subject.database, subject.id)] { return timeline; });
}

std::vector<Plot> plotsOfKind(Kind kind) {
    if (kind == Kind::Run) return plotsOfRun({});
    if (kind == Kind::Suite) return plotsOfSuite({});
    return kind == Kind::Profile ? plotsOfProfile({}) : plotsOfTimeline({});
}

void refuseDatabaseAsOutput(const std::filesystem::path& file) {
    if (is_regular_file(file) && isHoneDatabase(file))
        throw InputError({file}, "the output would overwrite this database");
    if (is_regular_file(file) && file.string().ends_with(".hone.toml"))
        throw InputError({file}, "the output would overwrite this project");
}

}  // namespace hone
