#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hone::cli {

struct MergeArguments {
    std::vector<std::string> sources;
    std::string database;
};

struct RestoreArguments {
    std::string database;
    std::optional<std::int64_t> run;
    std::string folder;
};

struct PackArguments {
    std::string project;
    std::string output;
    std::string database;
    bool noResults = false;
    std::vector<std::string> extras;
};

struct RunsArguments {
    std::string database;
};

struct LabelArguments {
    std::string database;
    std::optional<std::int64_t> run;
    std::optional<std::int64_t> suiteRun;
    std::optional<std::string> label;
    std::optional<std::string> notes;
};

int mergeCommand(const MergeArguments& arguments, bool json);
int restoreCommand(const RestoreArguments& arguments, bool json);
int packCommand(const PackArguments& arguments, bool json);
int runsCommand(const RunsArguments& arguments, bool json);
int labelCommand(const LabelArguments& arguments);

}  // namespace hone::cli
