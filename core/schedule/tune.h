#pragma once

#include "core/project/project.h"
#include "core/schedule/control.h"
#include "core/store/records.h"

namespace hone {

/// Unset parts fall back on the project's settings, then on Hone's defaults.
struct TuneOptions {
    /// Empty: the first GPU that runs the kernel's language, else the first such device.
    std::string device;
    /// Identical devices that share the search with it.
    std::vector<std::string> sharedWith;
    /// Empty: beside the project.
    std::filesystem::path database;
    std::optional<std::string> strategy;
    std::optional<std::uint64_t> budget;
    std::optional<Seconds> timeBudget;
    std::optional<std::uint64_t> seed;
    /// Try these, in this order, instead of searching.
    std::optional<std::vector<Configuration>> configurations;
    bool check = true;
    /// Take results of earlier runs where nothing that matters has changed, and let others guide
    /// the search.
    bool reuse = true;
    /// Parameters may change the device's clocks and power limit.
    bool allowClockChanges = false;
    /// Stored with the run.
    std::string label;
    std::string notes;
    double suiteSize = unknown;
};

struct Progress {
    std::uint64_t done = 0;
    /// The most that will be tried or, in a search that stops by itself, an estimate that may grow.
    std::uint64_t total = 0;
    Seconds elapsed{};
    std::optional<Seconds> left;
    std::optional<Result> best;
    bool finalRound = false;
};

/// Called on the thread that runs tune(). Results are in the database by then.
class TuneObserver {
public:
    virtual ~TuneObserver() = default;

    virtual void started(const Run& /*run*/) {}
    /// An id that came before replaces that result: the final round and a change of majority
    /// revise them.
    virtual void resultArrived(const Result& /*result*/, const ResultDetail& /*detail*/) {}
    /// About ten times a second.
    virtual void progressed(const Progress& /*progress*/) {}
    /// Something the user should know; also in Summary::notes.
    virtual void noted(const std::string& /*note*/) {}
};

struct Summary {
    Run run;
    /// By Status; reused results included.
    std::array<std::uint64_t, statusNames.size()> counts{};
    std::uint64_t reused = 0;
    /// Correct, but breaking a limit.
    std::uint64_t overLimit = 0;
    /// The best correct result of each problem, best first.
    std::vector<Result> winners;
    /// With several objectives: the results that no other of their problem beats in all of them.
    std::vector<Result> front;
    /// Best first; empty if the run was stopped before its final round ended.
    std::vector<Finalist> finalists;
    /// Of the best, if it is a sequence.
    std::vector<StepTime> steps;
    /// Why the search ended, as a sentence.
    std::string ending;
    /// The first failure of each status.
    std::vector<std::pair<Result, ResultDetail>> failures;
    std::vector<std::string> notes;
};

/// Searches the kernel's space and stores every outcome. Blocks until the search ends
/// or `control` stops it. Throws InputError or Error; what had finished by then is stored.
Summary tune(const Kernel& kernel, const TuneOptions& options, TuneObserver& observer,
             Control& control);

}  // namespace hone
