#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/measure/metric.h"
#include "core/measure/probes.h"
#include "core/space/parameter.h"

namespace hone {

/// What the outputs were compared with, from the strongest to the weakest.
enum class Checking : std::uint8_t { Reference, DefaultConfiguration, Majority, None };

/// A run that was killed stays Running.
enum class RunState : std::uint8_t { Running, Finished, Stopped, Failed };

/// One search on one device.
struct Run {
    /// Within its database.
    std::int64_t id = 0;
    std::string uuid;
    /// UTC, as 2027-01-31T12:00:00Z.
    std::string started;
    double seconds = 0;
    RunState state = RunState::Running;
    std::string kernel;
    std::string device;
    std::string deviceName;
    std::string driver;
    std::string compiler;
    std::string strategy;
    std::uint64_t seed = 0;
    Checking checking = Checking::None;
    std::vector<Parameter> parameters;
    /// The built-in metrics, then hardware counters, then the user's.
    std::vector<Metric> metrics;
    /// A position in `metrics`.
    std::size_t objective = metric::Time;
    std::vector<std::size_t> otherObjectives;
    /// Such as the size in a sweep.
    std::string label;
    /// Equal for runs of the same command on the same files, which resume each other.
    std::string command;
    /// The user's own words.
    std::string notes;
    /// Of the project's folder, with "-dirty" if its files differ from that; empty outside git.
    std::string gitCommit;
    /// As in Kernel.
    Scope replacedConstants;
    std::vector<std::int64_t> problemSize;
    /// The size that `hone suite --tune` made it for; NaN for any other run.
    double suiteSize = unknown;
    /// A CPU did the work that was timed.
    bool onCpu = false;
};

/// The narrow row of one configuration in one run.
struct Result {
    /// Within its database; rises in the order of arrival.
    std::int64_t id = 0;
    Configuration configuration;
    Status status = Status::Ok;
    /// In the order of Run::metrics; NaN where there is none. Only Ok has a time.
    std::vector<double> metrics;
    /// What limits occupancy.
    Limiter limiter = Limiter::Unknown;
    /// Taken from an earlier run.
    bool reused = false;
    /// The clock stayed low while it was timed.
    bool throttled = false;
    /// Faster than the device can move the kernel's declared bytes.
    bool impossible = false;
    /// It breaks one of the project's limits, and so cannot win.
    bool overLimit = false;
    /// Seconds from the start of the run.
    double arrived = 0;
};

/// What is kept apart from the narrow row.
struct ResultDetail {
    /// One line on why it failed.
    std::string message;
    /// What the compiler or the kernel printed; capped.
    std::string log;
    /// Milliseconds.
    std::vector<float> samples;
    /// Of a sequence in the final round.
    std::vector<StepTime> steps;
    /// Where the run reads counters. A finalist has the full set.
    Counters counters;
};

/// A configuration of the final round.
struct Finalist {
    /// Its metrics are those of the final round.
    Result result;
    Estimate cold;
    Estimate warm;
    /// The best of its problem.
    bool winner = false;
    /// Not distinguishable from that winner.
    bool tied = false;
    bool isDefault = false;
};

/// A stretch of the run's own time.
struct Activity {
    /// Such as "compile 3" or "cuda:0".
    std::string worker;
    /// "compile", "prepare", "check", "time", "probe" or "final round".
    std::string kind;
    /// Seconds from the start of the run.
    double start = 0;
    double seconds = 0;
    /// The result that a device spent it on; 0 for none.
    std::int64_t result = 0;
};

inline constexpr std::array<std::string_view, 4> checkingNames{"reference", "default", "majority",
                                                               "none"};
inline constexpr std::array<std::string_view, 4> runStateNames{"running", "finished", "stopped",
                                                               "failed"};

/// The objective, negated if it is to be maximised. Nothing for a result that cannot win.
std::optional<double> costOf(const Run& run, const Result& result);
/// The same for all objectives; empty where any is missing.
std::vector<double> costsOf(const Run& run, const Result& result);

/// It has an energy, and more than a rough look at it.
bool hasCloseEnergy(const Result& result);

std::string_view nameOf(Checking checking);
std::string_view nameOf(RunState state);

}  // namespace hone
