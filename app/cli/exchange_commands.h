#pragma once

#include "app/cli/commands.h"

namespace hone::cli {

struct ImportArguments {
    std::vector<std::string> files;
    std::string database;
    /// The project that a T1 file becomes.
    std::string output;
    /// As in ImportOptions.
    std::string kernel;
    std::string device;
    std::vector<std::int64_t> problemSize;
    std::vector<std::string> maximize;
    std::vector<std::string> changesProblem;
};

struct ExportArguments {
    std::string database;
    std::string format = "csv";
    std::string output;
    std::optional<std::int64_t> run;
    std::string kernel;
};

int importCommand(const ImportArguments& arguments, bool json);
int exportCommand(const ExportArguments& arguments);

}  // namespace hone::cli
