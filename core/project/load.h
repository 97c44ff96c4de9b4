#pragma once

#include "core/project/project.h"

namespace hone {

struct LoadOptions {
    /// Which kernel; may be empty where the file has only one.
    std::string kernel;
    /// Read only the name, constants, parameters and constraints, and open no other file.
    bool spaceOnly = false;
    /// Values that replace those of the project's constants.
    Scope constants;
    /// Measure energy, or counters, even if the project doesn't. An empty list of counters stands
    /// for the set that fits one pass.
    bool energy = false;
    std::optional<std::vector<std::string>> counters;
    /// Unsaved text that stands in for files, by their absolute, lexically normal paths.
    std::map<std::filesystem::path, std::string> unsaved;
};

/// Reads a project (NAME.hone.toml) or a T1 file (.json) and the files it names, and checks every
/// key and name. Runs nothing. Throws InputError.
Kernel loadKernel(const std::filesystem::path& file, const LoadOptions& options = {});

/// The kernels of a file, in the order written.
std::vector<std::string> kernelNames(const std::filesystem::path& file,
                                     const LoadOptions& options = {});

/// NAME.hone.db, beside the project; for an installed example, in the current folder.
std::filesystem::path defaultDatabase(const std::filesystem::path& file);

/// One of Program::options, with each "{expression}" replaced by its value.
std::string expandOption(const std::string& option, const Scope& scope, const Location& location);

}  // namespace hone
