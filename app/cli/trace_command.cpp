#include "app/cli/trace_command.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/profile_report.h"
#include "app/cli/progress_bar.h"
#include "app/cli/trace_tables.h"
#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/exchange/number_text.h"
#include "core/profile/profile_export.h"
#include "core/profile/profile_store.h"
#include "core/store/store.h"
#include "core/trace/thread/thread_trace.h"
#include "core/trace/timeline/run_timeline.h"
#include "core/trace/timeline/timeline_export.h"
#include "core/trace/timeline/timeline_store.h"

namespace hone::cli {
namespace {

using SharedTimeline = std::shared_ptr<const Timeline>;

/// Shows a bar for as long as it lives, and ends the work at Ctrl-C.
TimelineProgress showingProgress(const std::string& text) {
    return [text, bar = std::make_shared<ProgressBar>(), watch = Stopwatch(),
            &control = interruptibleControl()](double share) {
        if (watch.elapsed() > Seconds(0.3)) bar->show(text, share, watch.elapsed());
        return !control.stopped();
    };
}

void refuseOverwriting(const TraceArguments& arguments) {
    const std::array<std::filesystem::path, 5> files{
        arguments.input, arguments.against, arguments.database, arguments.perfetto, arguments.csv};
    constexpr std::size_t firstOutput = 2;
    for (std::size_t output = firstOutput; output < files.size(); ++output) {
        if (files.at(output).empty()) continue;
        for (const std::filesystem::path& other : std::span(files).first(output)) {
            if (other.empty() ||
                weakly_canonical(absolute(other)) != weakly_canonical(absolute(files.at(output))))
                continue;
            throw InputError({other}, "it is named twice, and would be overwritten");
        }
        if (output > firstOutput && isHoneDatabase(files.at(output)))
            throw InputError({files.at(output)}, "this database would be overwritten");
    }
}

SharedTimeline timelineOfRunNumber(const std::filesystem::path& database, std::int64_t id) {
    for (const Run& run : Store(database).runs()) {
        if (run.id == id) return timelineOfRun(database, run);
    }
    throw InputError({database}, fmt::format("it has no run {}", id));
}

/// The one that numbers refer to; empty for none.
const std::filesystem::path& databaseOf(const TraceArguments& arguments) {
    return arguments.run || arguments.show || arguments.profile ? arguments.input
                                                                : arguments.database;
}

/// N, where --against is `prefix` and N, and there is a database to look in.
std::optional<std::int64_t> storedOther(const TraceArguments& arguments, std::string_view prefix) {
    const std::string& text = arguments.against;
    if (!text.starts_with(prefix) || databaseOf(arguments).empty()) return std::nullopt;
    return numberFromText<std::int64_t>(text.substr(prefix.size()));
}

SharedTimeline otherTimeline(const TraceArguments& arguments) {
    if (const auto id = storedOther(arguments, "run:"))
        return timelineOfRunNumber(databaseOf(arguments), *id);
    if (const auto id = storedOther(arguments, "")) return openTimeline(databaseOf(arguments), *id);
    if (isThreadTrace(arguments.against))
        throw InputError({arguments.against}, "a thread trace cannot be compared with a timeline");
    return readTimeline(arguments.against, showingProgress("reading the other"));
}

Profile otherThreadTrace(const TraceArguments& arguments) {
    if (const auto id = storedOther(arguments, "")) return loadProfile(databaseOf(arguments), *id);
    if (exists(std::filesystem::path(arguments.against)) && !isThreadTrace(arguments.against))
        throw InputError({arguments.against},
                         "only a thread trace can be compared with a thread trace");
    return readThreadTrace(arguments.against);
}

void reportThreadTrace(Profile profile, const TraceArguments& arguments, bool json) {
    if (!arguments.perfetto.empty())
        throw InputError({arguments.input},
                         "--perfetto is for timelines, and this is a thread trace");
    std::optional<Profile> other;
    if (!arguments.against.empty()) other = otherThreadTrace(arguments);
    if (!arguments.csv.empty()) writeFile(arguments.csv, instructionCsv(profile.listing));
    if (!arguments.database.empty()) {
        storeProfile(arguments.database, profile);
        fmt::print(stderr, "Stored as profile {} of {}\n", profile.id, arguments.database.string());
    }
    if (json) {
        fmt::print("{}\n", jsonText(other ? comparisonJson(*other, profile) : toJson(profile)));
    } else {
        fmt::print("{}", other ? formatProfileComparison(*other, profile) : formatProfile(profile));
    }
}

void listStoredTraces(const TraceArguments& arguments, bool json) {
    if (!arguments.perfetto.empty() || !arguments.csv.empty() || !arguments.against.empty() ||
        !arguments.database.empty()) {
        throw InputError({arguments.input},
                         "say which of its traces with --run N, --show N or --profile N; 'hone "
                         "trace' with the database alone lists them");
    }
    const std::vector<Run> runs = Store(arguments.input).runs();
    const std::vector<TimelineSummary> timelines = listTimelines(arguments.input);
    std::vector<Profile> threadTraces = listProfiles(arguments.input);
    std::erase_if(threadTraces, [](const Profile& profile) { return profile.origin.empty(); });
    Json list{
        {"runs", Json::array()}, {"timelines", Json::array()}, {"thread_traces", Json::array()}};
    for (const Profile& each : threadTraces)
        list["thread_traces"].push_back(
            {{"id", each.id}, {"origin", each.origin}, {"kernel", each.kernel}});
    for (const Run& run : runs) list["runs"].push_back(toJson(run));
    for (const TimelineSummary& each : timelines) list["timelines"].push_back(timelineJson(each));
    fmt::print("{}", json ? jsonText(list) + "\n" : formatTraceList(runs, timelines, threadTraces));
}

void reportTimeline(const Timeline& timeline, const TraceArguments& arguments, bool json) {
    const SharedTimeline other = arguments.against.empty() ? nullptr : otherTimeline(arguments);
    const std::vector<BreakdownLine> lines = timeline.breakdown();
    // Exports come first: a command that failed can be repeated without storing a second copy.
    if (!arguments.csv.empty()) writeFile(arguments.csv, breakdownCsv(lines));
    if (!arguments.perfetto.empty())
        exportPerfetto(timeline, arguments.perfetto, showingProgress("exporting"));
    TimelineSummary summary = timeline.summary();
    for (const std::string& note : summary.notes) fmt::print(stderr, "note: {}\n", note);
    if (!arguments.database.empty()) {
        summary = storeTimeline(timeline, arguments.database);
        fmt::print(stderr, "Stored as timeline {} of {}\n", summary.id,
                   arguments.database.string());
    }

    std::vector<BreakdownChange> changes;
    if (other) {
        changes = compareBreakdowns(lines, other->breakdown());
        for (const std::string& note : other->summary().notes)
            fmt::print(stderr, "note: in {}, {}\n", arguments.against, note);
    }
    if (json) {
        Json report = timelineJson(summary);
        report["breakdown"] = breakdownJson(lines);
        if (other) {
            report["against"] = timelineJson(other->summary());
            report["changes"] = breakdownChangesJson(changes);
        }
        fmt::print("{}\n", jsonText(report));
    } else if (other) {
        fmt::print("{}\nAgainst {}{}", formatTimeline(summary), formatTimeline(other->summary()),
                   formatBreakdownChanges(changes, arguments.top));
    } else {
        fmt::print("{}{}", formatTimeline(summary), formatBreakdown(lines, arguments.top));
    }
}

}  // namespace

int traceCommand(const TraceArguments& arguments, bool json) {
    refuseOverwriting(arguments);
    if (arguments.run) {
        reportTimeline(*timelineOfRunNumber(arguments.input, *arguments.run), arguments, json);
    } else if (arguments.show) {
        reportTimeline(*openTimeline(arguments.input, *arguments.show), arguments, json);
    } else if (arguments.profile) {
        reportThreadTrace(loadProfile(arguments.input, *arguments.profile), arguments, json);
    } else if (isHoneDatabase(arguments.input)) {
        listStoredTraces(arguments, json);
    } else if (isThreadTrace(arguments.input)) {
        reportThreadTrace(readThreadTrace(arguments.input), arguments, json);
    } else {
        const SharedTimeline timeline = readTimeline(arguments.input, showingProgress("reading"));
        reportTimeline(*timeline, arguments, json);
    }
    return 0;
}

}  // namespace hone::cli
