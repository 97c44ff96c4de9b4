#pragma once

#include "core/project/project.h"
#include "core/schedule/control.h"

namespace hone {

/// compute-sanitizer's tools.
inline const std::vector<std::string> sanitizerTools{"memcheck", "racecheck", "initcheck",
                                                     "synccheck"};

struct SanitizerVerdict {
    std::string tool;
    bool clean = false;
    /// What the tool printed.
    std::string report;
};

/// Runs a configuration under each tool, as a stand-alone program, whose buffers have no guard
/// zones to hide a stray read. Throws Error where compute-sanitizer is not installed.
std::vector<SanitizerVerdict> sanitize(const Kernel& kernel, const Configuration& configuration,
                                       const std::string& device,
                                       std::span<const std::string> tools, Control& control);

}  // namespace hone
