#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/base/text.h"

namespace hone {

struct Command {
    /// The program, which is looked up in PATH, and its arguments. No shell reads them.
    std::vector<std::string> words;
    /// Empty: this process's.
    std::filesystem::path folder;
    /// With a limit it gets a process group of its own. Without, it stays in this process's, and so
    /// is frozen and killed with a worker.
    std::optional<Seconds> limit;
    /// With a limit: asked often, and ends it by saying yes.
    std::function<bool()> cancelled;
};

struct CommandOutput {
    /// Empty if it exited with 0; else such as "exit status 1".
    std::string failure;
    std::string out;
    std::string err;
};

/// Runs a command to its end, with no input. It is killed past 64 MiB of output. Throws Error where
/// it cannot start.
CommandOutput runProgram(const Command& command);

/// The first executable of this name in `folders` or else in PATH; empty if there is none. A name
/// with a slash stands for itself.
std::filesystem::path findProgram(const std::string& name,
                                  std::vector<std::filesystem::path> folders = {});

/// Ends with a null, as exec() needs.
std::vector<char*> pointersTo(std::vector<std::string>& texts);

/// "exit status 1" or "segmentation fault", from a status of waitpid().
std::string describeExit(int status);

}  // namespace hone
