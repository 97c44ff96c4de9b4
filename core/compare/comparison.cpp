#include "core/compare/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/compare/judge.h"

namespace hone {
namespace {

std::string titleOfSource(const ComparedSource& source) {
    return source.database.string() +
           (source.run ? fmt::format(", {}run {}", source.suite ? "suite " : "", *source.run) : "");
}

/// Two runs that were chosen are compared whatever their devices are, and searches also whatever
/// their kernels and sizes are.
void loosenKeys(Showings& showings) {
    Showings loosened;
    for (auto& [exact, history] : showings) {
        ShowingKey key = exact;
        key.device.clear();
        if (!key.ofSuite) key = {.objective = key.objective, .contest = key.contest};
        loosened[key] = std::move(history);
    }
    showings = std::move(loosened);
}

std::size_t deviceCount(const Showings& showings) {
    std::set<std::string> devices;
    for (const auto& [key, history] : showings) devices.insert(key.device);
    return devices.size();
}

void keepOnlyKeysOf(const Showings& chosen, Showings& others) {
    std::erase_if(others, [&](const auto& entry) { return !chosen.contains(entry.first); });
}

std::vector<Pairing> pairSides(const Showings& base, const Showings& latest) {
    std::map<ShowingKey, Pairing> pairings;
    for (const auto& [key, history] : base) pairings[key].before = history;
    for (const auto& [key, history] : latest) pairings[key].after = history;
    std::vector<Pairing> list;
    list.reserve(pairings.size());
    for (const auto& [key, pairing] : pairings) list.push_back(pairing);
    return list;
}

std::vector<Pairing> pairWithEarlier(const Showings& showings, std::size_t repeats) {
    std::vector<Pairing> pairings;
    for (const auto& [key, history] : showings) {
        const std::size_t recent = std::min(repeats, history.size());
        pairings.push_back({std::span(history).subspan(recent), std::span(history).first(recent)});
    }
    return pairings;
}

/// Some of what a side holds, for a message.
std::string contentsOf(const Showings& showings) {
    if (showings.empty()) return "no finished run";
    const ShowingKey& key = showings.begin()->first;
    return fmt::format("{}{}{} on {}{}{}", key.ofSuite ? "a suite with " : "", key.kernel,
                       key.size.empty() ? "" : " (" + key.size + ")", key.device,
                       key.ofSuite ? "" : " by " + key.objective,
                       showings.size() > 1 ? fmt::format(" and {} more", showings.size() - 1) : "");
}

std::vector<std::string> notesOnPairings(std::span<const Pairing> pairings, std::size_t repeats) {
    std::vector<std::string> notes;
    const auto note = [&](const std::string& text) {
        if (std::ranges::count(notes, text) == 0) notes.push_back(text);
    };
    const auto differ = [&](const char* what, const std::string& then, const std::string& now) {
        if (then != now)
            note(fmt::format("The {} differ: {} in the base, {} now.", what, then, now));
    };
    for (const auto& [before, after] : pairings) {
        if (before.empty() || after.empty()) continue;
        differ("kernels", before[0].key.kernel, after[0].key.kernel);
        differ("problems", before[0].key.size, after[0].key.size);
        differ("devices", before[0].key.device, after[0].key.device);
        differ("drivers", before[0].driver, after[0].driver);
        differ("compilers", before[0].compiler, after[0].compiler);
        if (std::min(before.size(), after.size()) < repeats)
            note(fmt::format("Some kernels have fewer than {} runs on a side.", repeats));
    }
    return notes;
}

/// A pass means little where the noise is wide.
void noteWideNoise(Comparison& comparison) {
    constexpr double wide = 0.05;
    const double limit = std::max(wide, comparison.options.threshold);
    const auto count = std::ranges::count_if(comparison.changes, [&](const Change& change) {
        return change.verdict == Verdict::Unchanged && change.noise > limit;
    });
    if (count > 0)
        comparison.notes.push_back(
            fmt::format("For {} of the unchanged, the noise would hide a change of {:g}%.", count,
                        100 * limit));
}

void sortChanges(std::vector<Change>& changes) {
    std::ranges::stable_sort(changes, {}, [](const Change& change) {
        const bool moved =
            change.verdict == Verdict::Regressed || change.verdict == Verdict::Improved;
        return std::pair(change.verdict, moved ? -std::abs(change.rise) : 0);
    });
}

}  // namespace

std::string Change::title() const {
    return kernel + (variant.empty() ? "" : "/" + variant) +
           (problem.empty() ? "" : ", " + problem) +
           (configuration.empty() ? "" : " [" + configuration + "]");
}

bool Comparison::passed() const {
    return std::ranges::none_of(changes, &Change::alarming);
}

Comparison compareResults(const ComparedSource& base, const ComparedSource& latest,
                          const CompareOptions& options) {
    std::error_code absent;
    const bool ownHistory =
        !base.run && !latest.run && equivalent(base.database, latest.database, absent);
    // The spread of two values says next to nothing, and would hide any change.
    if (options.repeats == 2) throw InputError("repeats take 3 or more runs on each side");
    ComparedSource earlier = base;
    if (latest.run && !base.run && equivalent(base.database, latest.database, absent))
        earlier.before = latest.run;
    Showings before = ownHistory ? Showings() : readShowings(earlier, options.repeats);
    Showings after = readShowings(latest, (ownHistory ? 2 : 1) * options.repeats);
    const std::string contents =
        ownHistory ? "no kernel has an earlier finished run on the same device and problem"
                   : fmt::format("the base has {}, and the new side has {}", contentsOf(before),
                                 contentsOf(after));
    if (base.run && latest.run) {
        if (deviceCount(before) == 1 && deviceCount(after) == 1) {
            loosenKeys(before);
            loosenKeys(after);
        }
    } else if (base.run) {
        keepOnlyKeysOf(before, after);
    } else if (latest.run) {
        keepOnlyKeysOf(after, before);
    }
    const std::vector<Pairing> pairings =
        ownHistory ? pairWithEarlier(after, options.repeats) : pairSides(before, after);

    Comparison comparison{titleOfSource(base) + (ownHistory ? ", the runs before" : ""),
                          titleOfSource(latest), options, judgePairings(pairings, options),
                          notesOnPairings(pairings, options.repeats)};
    if (std::ranges::none_of(comparison.changes, [](const Change& change) {
            return (change.before && change.after) || change.verdict == Verdict::Failed;
        })) {
        const bool paired = std::ranges::any_of(pairings, [](const Pairing& pairing) {
            return !pairing.before.empty() && !pairing.after.empty();
        });
        throw InputError("there is nothing to compare: " +
                         (paired ? "both sides hold the same runs" : contents));
    }
    sortChanges(comparison.changes);
    noteWideNoise(comparison);
    return comparison;
}

}  // namespace hone
