#pragma once

#include "core/schedule/tune.h"
#include "core/suite/selection.h"

namespace hone {

struct SuiteOptions {
    /// Empty: the first GPU, else the first device that runs kernels.
    std::vector<std::string> devices;
    /// They are identical, and each entry runs on only one of them.
    bool share = false;
    std::filesystem::path database;
    std::string label;
    /// Timed samples. Nothing: five, and on a GPU more until the time is steady.
    std::optional<unsigned> passes;
    /// Samples before those, which are dropped.
    unsigned warmUps = 1;
    bool check = true;
    /// First tune each variant that has a choice, with this budget, time and strategy for each.
    std::optional<TuneOptions> tuning;
};

/// Called on one thread at a time, but not always the same.
class SuiteObserver {
public:
    virtual ~SuiteObserver() = default;

    /// `doing` is a few words, such as "tuning Basic_DAXPY".
    virtual void progressed(std::size_t /*done*/, std::size_t /*total*/,
                            const std::string& /*doing*/) {}
    /// It is in the database by then.
    virtual void resultArrived(const SuiteResult& /*result*/) {}
    virtual void noted(const std::string& /*note*/) {}
};

/// Checks and times each entry on each device that can run it, in the best configuration known,
/// and stores the results. If `control` stops it or a device fails, it returns what it has; with
/// nothing, it throws InputError or Error.
SuiteRun runSuite(std::span<const SuiteEntry> entries, const SuiteOptions& options,
                  SuiteObserver& observer, Control& control);

}  // namespace hone
