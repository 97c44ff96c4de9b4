#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Each command returns the exit status, or throws Error.
namespace hone::cli {

inline constexpr int exitFailed = 1;
inline constexpr int exitBadInput = 2;

struct ProjectArguments {
    std::string file;
    std::string kernel;
    /// NAME=EXPRESSION
    std::vector<std::string> constants;
    /// As in LoadOptions and TuneOptions.
    bool energy = false;
    std::optional<std::vector<std::string>> counters;
    bool allowClockChanges = false;
};

struct DevicesArguments {
    std::vector<std::string> hosts;
};

struct SpaceArguments {
    ProjectArguments project;
    bool list = false;
};

struct InitArguments {
    std::string source;
    std::string entry;
    std::string output;
    bool guard = false;
};

struct TuneArguments {
    ProjectArguments project;
    std::vector<std::string> devices;
    std::optional<std::string> strategy;
    std::optional<std::uint64_t> budget;
    std::optional<std::string> time;
    std::optional<std::uint64_t> seed;
    std::string database;
    std::string configurations;
    /// NAME=LIST
    std::string sweep;
    std::string label;
    std::string notes;
    bool share = false;
    bool slurm = false;
    bool noCheck = false;
    bool fresh = false;
};

struct RunArguments {
    ProjectArguments project;
    std::string device;
    /// NAME=VALUE
    std::vector<std::string> settings;
    std::string saveOutputs;
    std::string saveInputs;
    std::string target;
    bool assembly = false;
    bool noCheck = false;
};

struct ReplayArguments {
    std::string results;
    std::optional<std::int64_t> run;
    std::string strategy = "auto";
    std::size_t seeds = 1;
    std::optional<std::uint64_t> budget;
    bool noBudget = false;
    std::size_t inFlight = 1;
    /// Percent of the optimum's speed.
    std::optional<double> until;
    std::vector<std::string> priors;
};

int devicesCommand(const DevicesArguments& arguments, bool json);
int initCommand(const InitArguments& arguments, bool json);
int tuneCommand(const TuneArguments& arguments, bool json);
int runCommand(const RunArguments& arguments, bool json);
int spaceCommand(const SpaceArguments& arguments, bool json);
int replayCommand(const ReplayArguments& arguments, bool json);

/// Parses the arguments and runs their command.
int runCommandLine(int argc, char** argv);

}  // namespace hone::cli
