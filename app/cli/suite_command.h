#pragma once

#include "core/suite/run_suite.h"

namespace hone::cli {

struct SuiteArguments {
    SuiteSelection selection;
    SuiteOptions options;
    bool slurm = false;
    bool list = false;
    bool dryRun = false;
    bool newCeilings = false;
    std::string target;
    /// A stored run, to report instead of running.
    std::optional<std::int64_t> show;
    bool tune = false;
    TuneOptions tuning;
    std::optional<std::string> time;
    std::vector<std::string> baseline;
    std::filesystem::path csv;
    std::filesystem::path winners;
};

int suiteCommand(const SuiteArguments& given, bool json);

}  // namespace hone::cli
