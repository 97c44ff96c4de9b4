#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/measure/device_info.h"

namespace hone {

struct Example {
    std::string name;
    Language language = Language::Cuda;
    /// The comment that its project starts with.
    std::string description;
    /// Among Hone's resources, and so to be opened only as a copy.
    std::filesystem::path project;
};

/// The examples that these devices can run, by name. Of one in CUDA and OpenCL, it is the first
/// that they can.
std::vector<Example> examplesFor(const Inventory& inventory);

/// Copies an example's folder into `parent`, and returns the copy's project. Files that are already
/// there stay as they are. Throws if it cannot write.
std::filesystem::path copyExample(const std::filesystem::path& project,
                                  const std::filesystem::path& parent);

}  // namespace hone
