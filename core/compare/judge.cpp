#include "core/compare/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/column.h"
#include "core/base/text.h"

namespace hone {
namespace {

Change blankChange(const Showing& showing) {
    const ShowingKey& key = showing.key;
    return {
        .kernel = key.kernel,
        .variant = key.variant,
        .device = key.device,
        .problem = key.size + (key.size.empty() || key.contest.empty() ? "" : ", ") + key.contest,
        .ofSuite = key.ofSuite,
        .objective = showing.objective};
}

ComparedValue withValue(ComparedValue value, const NoisyValue& seen) {
    value.objective = {seen.value, seen.error * std::abs(seen.value)};
    return value;
}

/// What the repeats that have a value say together; nothing if the latest has none.
template <class Pick>
NoisyValue overRepeats(std::span<const Showing> repeats, const Pick& pick) {
    std::vector<NoisyValue> values;
    for (const Showing& repeat : repeats) {
        const NoisyValue seen = pick(repeat);
        if (!std::isfinite(seen.value) && values.empty()) return {};
        if (std::isfinite(seen.value)) values.push_back(seen);
    }
    return combineRepeats(values);
}

NoisyValue bestOver(std::span<const Showing> repeats) {
    return overRepeats(repeats, [](const Showing& repeat) { return repeat.observation; });
}

double riseOf(double before, double after) {
    return after == before ? 0 : (after - before) / std::abs(before);
}

/// For values that both sides may have.
void decide(Change& change, const NoisyValue& before, const NoisyValue& after,
            std::size_t comparisons, double threshold) {
    if (!std::isfinite(after.value)) {
        change.verdict = std::isfinite(before.value) ? Verdict::Failed : Verdict::StillFailing;
        return;
    }
    if (!std::isfinite(before.value)) {
        change.verdict = Verdict::Fixed;
        return;
    }
    change.rise = riseOf(before.value, after.value);
    change.noise = noiseBetween(before, after, comparisons);
    // As a ratio, since a rate cannot fall by more than all of it.
    const bool positive = before.value > 0 && after.value > 0;
    const double gap =
        positive ? std::max(before.value, after.value) / std::min(before.value, after.value) - 1
                 : std::abs(change.rise);
    if (gap <= change.noise || std::abs(change.rise) <= threshold) return;
    const bool worse = (change.rise > 0) == (change.objective.better == Better::Lower);
    change.verdict = worse ? Verdict::Regressed : Verdict::Improved;
}

std::string fateOfWinner(const Showing& before, const Showing& after) {
    const auto now = after.tried.find(before.winner);
    if (now == after.tried.end()) return "was not tried";
    if (now->second.status != Status::Ok)
        return fmt::format("now fails ({})", nameOf(now->second.status));
    const double value = now->second.observation.value;
    return fmt::format("now has {} ({:+.1f}%{})", formatQuantity(value, after.objective.unit),
                       100 * riseOf(before.observation.value, value),
                       now->second.reused ? ", reused" : "");
}

/// A search can find a good winner although a fault has come into the kernel.
void checkWhatWasRight(Change& change, const Showing& before, const Showing& after) {
    const auto winner = after.tried.find(before.winner);
    if (winner != after.tried.end() && winner->second.status != Status::Ok)
        change.verdict = Verdict::Failed;
    std::vector<const Tried*> broken;
    for (const auto& [hash, now] : after.tried) {
        if (now.status != Status::Wrong && now.status != Status::Crash) continue;
        const auto then = before.tried.find(hash);
        if (then != before.tried.end() && then->second.status == Status::Ok) broken.push_back(&now);
    }
    if (broken.empty()) return;
    change.verdict = Verdict::Failed;
    const Tried& first = *std::ranges::min(broken, {}, &Tried::configuration);
    change.remarks.push_back(fmt::format(
        "Of the configurations that were right, {} now {} wrong or {}, such as {}.", broken.size(),
        broken.size() == 1 ? "is" : "are", broken.size() == 1 ? "crashes" : "crash",
        describe(after.search->parameters, first.configuration)));
}

void remarkOnConditions(Change& change, const Showing& before, const Showing& after) {
    const auto remark = [&](bool holds, std::string text) {
        if (holds) change.remarks.push_back(std::move(text));
    };
    remark(before.checked && !after.checked, "Its outputs are no longer checked.");
    remark(before.throttled, "The base was throttled.");
    remark(after.throttled, "The new run was throttled.");
    remark(after.impossible, "The new time is too short for its declared bytes.");
    remark(before.method != after.method,
           fmt::format("It was timed over {}, and now over {}.", before.method, after.method));
}

void remarkOnWinners(Change& change, const Showing& before, const Showing& after) {
    if (!after.search) {
        if (before.best.configuration != after.best.configuration)
            change.remarks.push_back(fmt::format("Its parameters changed from {} to {}.",
                                                 before.best.configuration,
                                                 after.best.configuration));
        return;
    }
    if (before.winner != after.winner)
        change.remarks.push_back(fmt::format("The winner changed to {}. The base's, {}, {}.",
                                             after.best.configuration, before.best.configuration,
                                             fateOfWinner(before, after)));
    checkWhatWasRight(change, before, after);
}

/// A failure in any repeat is one of the kernel.
const Showing& gravestOf(std::span<const Showing> repeats) {
    const auto failed = std::ranges::find_if(
        repeats, [](const Showing& repeat) { return !repeat.best.failure.empty(); });
    return failed != repeats.end() ? *failed : repeats.front();
}

Change judgeBest(const Pairing& pairing, std::size_t comparisons, double threshold) {
    Change change = blankChange((pairing.after.empty() ? pairing.before : pairing.after).front());
    const NoisyValue then = pairing.before.empty() ? NoisyValue() : bestOver(pairing.before);
    if (!pairing.before.empty()) change.before = withValue(pairing.before[0].best, then);
    if (pairing.after.empty()) {
        change.verdict = Verdict::Missing;
        return change;
    }
    const Showing& after = gravestOf(pairing.after);
    const bool failed = !after.best.failure.empty();
    const NoisyValue now = failed ? NoisyValue() : bestOver(pairing.after);
    change.after = withValue(after.best, now);
    if (pairing.before.empty()) {
        change.verdict = failed ? Verdict::Failed : Verdict::Added;
    } else if (const Showing& before = pairing.before[0]; before.uuid == after.uuid) {
        change.verdict = Verdict::Missing;
        change.after.reset();
        change.remarks.emplace_back("It was not run again.");
    } else {
        decide(change, then, now, comparisons, threshold);
        if (!std::isnan(change.rise)) {
            remarkOnWinners(change, before, after);
            remarkOnConditions(change, before, after);
        }
    }
    if (const std::shared_ptr<const Run>& later = pairing.after[0].unfinished) {
        change.remarks.push_back(fmt::format("Run {} did not finish: its state is {}.", later->id,
                                             nameOf(later->state)));
        if (later->state == RunState::Failed) change.verdict = Verdict::Failed;
        // The newest code has not been judged, unless that run itself was asked for.
        if (later->uuid != pairing.after[0].uuid && change.before)
            change.verdict = std::min(change.verdict, Verdict::Missing);
    }
    return change;
}

bool isList(const Showing& showing) {
    return showing.search->strategy == "list";
}

/// The hashes of the configurations to judge one by one, in the order of the base's space.
std::vector<std::uint64_t> configurationsToJudge(const Pairing& pairing, bool asked) {
    if (pairing.before.empty() || pairing.after.empty()) return {};
    const Showing& before = pairing.before[0];
    const Showing& after = pairing.after[0];
    if (!before.search || before.uuid == after.uuid) return {};
    const bool lists = isList(before) && isList(after);
    if (!asked && !lists) return {};
    std::map<Configuration, std::uint64_t> ordered;
    for (const auto& [hash, then] : before.tried) {
        // A search may pass over what it likes, but a list names what matters.
        const auto now = after.tried.find(hash);
        if (now == after.tried.end()
                ? lists
                : then.status == Status::Ok || now->second.status == Status::Ok)
            ordered[then.configuration] = hash;
    }
    std::vector<std::uint64_t> hashes;
    hashes.reserve(ordered.size());
    for (const auto& [configuration, hash] : ordered) hashes.push_back(hash);
    return hashes;
}

Change judgeConfiguration(const Pairing& pairing, std::uint64_t hash, std::size_t comparisons,
                          double threshold) {
    const Showing& before = pairing.before[0];
    const Showing& after = pairing.after[0];
    const Tried& then = before.tried.at(hash);
    Change change = blankChange(after);
    change.configuration = describe(before.search->parameters, then.configuration);
    const auto pick = [&](const Showing& repeat) {
        const auto found = repeat.tried.find(hash);
        return found != repeat.tried.end() ? found->second.observation : NoisyValue();
    };
    const auto valueIn = [&](const Showing& showing, const NoisyValue& seen) {
        const Status status = showing.tried.at(hash).status;
        return withValue({.run = showing.best.run,
                          .configuration = change.configuration,
                          .failure = std::string(status == Status::Ok ? "" : nameOf(status))},
                         seen);
    };
    const NoisyValue first = overRepeats(pairing.before, pick);
    change.before = valueIn(before, first);
    const auto now = after.tried.find(hash);
    if (now == after.tried.end()) {
        change.verdict = Verdict::Missing;
        return change;
    }
    const NoisyValue second = overRepeats(pairing.after, pick);
    change.after = valueIn(after, second);
    if (now->second.reused && now->second.observation.value == then.observation.value) {
        change.verdict = Verdict::Reused;
        return change;
    }
    decide(change, first, second, comparisons, threshold);
    if (now->second.reused) change.remarks.emplace_back("The new value is from an earlier run.");
    return change;
}

}  // namespace

std::vector<Change> judgePairings(std::span<const Pairing> pairings,
                                  const CompareOptions& options) {
    // Winners and configurations are counted apart, so that a long list doesn't blunt the winners.
    std::size_t winners = 0;
    std::vector<std::pair<const Pairing*, std::uint64_t>> configurations;
    for (const Pairing& pairing : pairings) {
        if (!pairing.before.empty() && !pairing.after.empty()) ++winners;
        for (const std::uint64_t hash : configurationsToJudge(pairing, options.configurations))
            configurations.emplace_back(&pairing, hash);
    }
    std::vector<Change> changes;
    changes.reserve(pairings.size() + configurations.size());
    for (const Pairing& pairing : pairings)
        changes.push_back(judgeBest(pairing, winners, options.threshold));
    for (const auto& [pairing, hash] : configurations)
        changes.push_back(
            judgeConfiguration(*pairing, hash, configurations.size(), options.threshold));
    for (Change& change : changes) {
        const bool lost =
            change.verdict == Verdict::Missing && change.before && change.before->failure.empty();
        change.alarming = change.verdict == Verdict::Failed ||
                          change.verdict == Verdict::Regressed || (lost && !options.allowMissing);
    }
    return changes;
}

}  // namespace hone
