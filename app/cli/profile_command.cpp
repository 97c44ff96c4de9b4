#include "app/cli/profile_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/profile_report.h"
#include "app/cli/profile_subject.h"
#include "core/base/files.h"
#include "core/profile/breakdown.h"
#include "core/profile/counters.h"
#include "core/profile/diagnosis.h"
#include "core/profile/profile_export.h"
#include "core/profile/profile_kernel.h"
#include "core/profile/profile_store.h"
#include "core/report/subject.h"
#include "core/trace/timeline/timeline_store.h"

namespace hone::cli {
namespace {

struct ProfilePair {
    Profile profile;
    std::optional<Profile> baseline;
};

std::filesystem::path databaseOfProfiles(const ProfileArguments& arguments) {
    const std::filesystem::path file = arguments.project.file;
    if (!arguments.database.empty()) return arguments.database;
    return file.extension() == ".db" || isHoneDatabase(file) ? file : defaultDatabase(file);
}

/// The stored profile that --against names, if it is a number.
std::optional<Profile> storedBaseline(const ProfileArguments& arguments,
                                      const std::filesystem::path& database) {
    if (arguments.against.size() != 1) return {};
    const std::optional<std::int64_t> id = numberIn(arguments.against.front());
    return id ? std::optional(loadProfile(database, *id)) : std::nullopt;
}

Configuration baselineConfiguration(const Kernel& kernel, std::vector<std::string> settings,
                                    const Configuration& subject) {
    const bool fromDefault = std::erase(settings, "default") > 0;
    for (const std::string& setting : settings) {
        if (setting.find('=') != std::string::npos) continue;
        throw InputError(fmt::format(
            "--against takes a profile's number, 'default' or NAME=VALUE, not '{}'", setting));
    }
    try {
        return chooseConfiguration(kernel, settings,
                                   fromDefault ? kernel.defaultConfiguration : subject);
    } catch (const InputError& error) {
        throw InputError({"--against"}, error.cause());
    }
}

ProfilePair measureProfiles(const ProfileArguments& arguments,
                            const std::filesystem::path& database) {
    if (isHoneDatabase(arguments.project.file)) {
        throw InputError({arguments.project.file},
                         "this is a database. Read it with --list or --show N, or name a project");
    }
    Kernel kernel = openKernel(arguments.project);
    const ProfileSubject subject = chooseSubject(kernel, arguments, database);
    ProfilePair pair{.baseline = storedBaseline(arguments, database)};
    std::optional<Configuration> other;
    if (!pair.baseline && !arguments.against.empty())
        other = baselineConfiguration(kernel, arguments.against, subject.configuration);

    const auto measure = [&](const Configuration& configuration, const std::string& origin,
                             std::int64_t result) {
        fmt::print(stderr, "Profiling {}\n", origin);
        Profile profile =
            profileKernel(kernel, configuration,
                          {subject.device, arguments.project.allowClockChanges,
                           [](const std::string& stage) { fmt::print(stderr, "  {}\n", stage); }},
                          interruptibleControl());
        if (profile.deviceName == subject.deviceName) profile.result = result;
        storeProfile(database, profile);
        fmt::print(stderr, "Stored as profile {} of {}\n", profile.id, database.string());
        return profile;
    };
    pair.profile = measure(subject.configuration, subject.origin, subject.result);
    if (other) pair.baseline = measure(*other, "the baseline", 0);
    return pair;
}

ProfilePair readProfiles(const ProfileArguments& arguments, const std::filesystem::path& database) {
    ProfilePair pair{loadProfile(database, arguments.show.value_or(0)),
                     storedBaseline(arguments, database)};
    if (!pair.baseline && !arguments.against.empty())
        throw InputError("with --show, --against takes the number of a stored profile");
    return pair;
}

void printProfileList(const std::vector<Profile>& profiles, bool json) {
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows{{"number", "started", "time", "findings", "of"}};
    for (const Profile& profile : profiles) {
        // These would need the listing, which is not loaded.
        Json& entry = list.emplace_back(toJson(profile));
        for (const char* key : {"unit", "totals", "waves", "cost", "parts", "classes", "lines"})
            entry.erase(key);
        std::vector<std::string> topics;
        for (const Finding& finding : profile.findings) {
            if (finding.topic != "occupancy") topics.push_back(finding.topic);
        }
        const double time = valueIn(profile.metrics, "time_ms");
        rows.push_back({std::to_string(profile.id), profile.started,
                        time > 0 ? formatMilliseconds(time) : "", join(topics, ", "),
                        profile.origin.empty()
                            ? fmt::format("{} with {}", profile.kernel, profile.configuration)
                            : fmt::format("{:?} from {:?}", profile.kernel, profile.origin)});
    }
    fmt::print("{}", json               ? jsonText(list) + "\n"
                     : profiles.empty() ? "It holds no profiles.\n"
                                        : formatTable(rows));
}

std::string formatDifferences(std::span<const Finding> found, const ProfilePair& pair) {
    std::string text = fmt::format("\nProfile {} against its baseline, profile {}\n",
                                   pair.profile.id, pair.baseline.value().id);
    for (const Finding& finding : found) {
        text += fmt::format("  {} {}{}\n", finding.statement, finding.evidence,
                            finding.line ? " See " + shortName(*finding.line) + "." : "");
    }
    return found.empty() ? "" : text;
}

void refuseCsvOverInput(const ProfileArguments& arguments, const std::filesystem::path& database) {
    if (arguments.csv.empty()) return;
    const std::filesystem::path csv = weakly_canonical(std::filesystem::absolute(arguments.csv));
    if (isHoneDatabase(csv) || csv == weakly_canonical(absolute(database)) ||
        csv == weakly_canonical(std::filesystem::absolute(arguments.project.file)))
        throw InputError({arguments.csv}, "--csv would overwrite it");
}

}  // namespace

int profileCommand(const ProfileArguments& arguments, bool json) {
    const std::filesystem::path database = databaseOfProfiles(arguments);
    if (arguments.list) {
        printProfileList(listProfiles(database), json);
        return 0;
    }
    refuseCsvOverInput(arguments, database);
    const ProfilePair pair =
        arguments.show ? readProfiles(arguments, database) : measureProfiles(arguments, database);
    const auto& [profile, baseline] = pair;
    const std::vector<Finding> found =
        baseline ? differences(profile, *baseline) : std::vector<Finding>();
    if (json) {
        Json report = baseline ? comparisonJson(*baseline, profile) : toJson(profile);
        if (baseline) report["differences"] = toJson(Profile{.findings = found})["findings"];
        fmt::print("{}\n", jsonText(report));
    } else if (baseline) {
        fmt::print("{}{}", formatProfileComparison(*baseline, profile),
                   formatDifferences(found, pair));
    } else {
        fmt::print("{}{}", formatProfile(profile), formatCounters(profile));
    }
    if (!arguments.csv.empty()) writeFile(arguments.csv, instructionCsv(profile.listing));
    return 0;
}

}  // namespace hone::cli
