#pragma once

#include "core/project/project.h"
#include "core/suite/records.h"

namespace hone {

struct Launch;

/// Letter case doesn't matter in any of these names.
struct SuiteNames {
    /// Short names, full names or groups.
    std::vector<std::string> kernels;
    std::vector<std::string> features;
    std::vector<std::string> variants;
};

struct SuiteSelection {
    /// Empty: the built-in suite.
    std::vector<std::filesystem::path> projects;
    /// A kernel is taken if it is named or has a named feature; all are if neither is given.
    SuiteNames include;
    SuiteNames exclude;
    /// Each is run. With neither, each kernel has its own size.
    std::vector<std::int64_t> sizes;
    std::vector<double> sizeFactors;
    std::optional<std::int64_t> reps;
    std::optional<double> repFactor;
    bool graphs = true;
};

/// What there is to choose from.
struct SuiteKernel {
    std::filesystem::path project;
    /// Its table's, and "Group_NAME".
    std::string name;
    std::string fullName;
    std::string group;
    std::vector<std::string> features;
    /// One empty name if it has none.
    std::vector<std::string> variants;
    Scope constants;
};

/// One variant at one size.
struct SuiteEntry {
    std::string fullName;
    std::string variant;
    Kernel kernel;
};

/// These run nothing, and throw InputError, also for a name that matches nothing.
std::vector<SuiteKernel> listSuite(const std::vector<std::filesystem::path>& projects);
std::vector<SuiteEntry> loadSuite(const SuiteSelection& selection);

/// In its default configuration.
Workload workloadOf(const SuiteEntry& entry);
Workload workloadOf(const Kernel& kernel, const Launch& launch);

/// Beside the first project or, for the built-in suite, suite.hone.db in the current folder.
std::filesystem::path defaultDatabase(const SuiteSelection& selection);

}  // namespace hone
