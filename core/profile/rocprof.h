#pragma once

#include <filesystem>
#include <functional>

#include "core/base/text.h"
#include "core/profile/profile.h"
#include "core/schedule/control.h"

namespace hone {

/// Empty where rocprofv3 is not installed.
std::filesystem::path findRocprof();

struct RocprofJob {
    /// A program that launches the kernels once, and its arguments. It is run for each pass.
    std::vector<std::string> words;
    /// Its working folder; empty for this process's.
    std::filesystem::path folder;
    /// As in the source, not mangled; template arguments and namespaces are ignored.
    std::vector<std::string> kernels;
    /// Of each pass.
    Seconds limit{120};
    /// Told "counters", then "thread trace".
    std::function<void(const std::string&)> stage = [](const std::string&) {};
};

/// Adds AMD's counters to a profile, sets its listing and waves, and appends the trace's findings
/// and the sources that it lacks. What cannot be measured becomes a note, a missing rocprofv3 too.
/// Throws Stopped.
void profileWithRocprof(const RocprofJob& job, Profile& profile, const Control& control);

}  // namespace hone
