#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/project/language.h"

namespace hone {

/// One project of an example. An example may have several, such as for CUDA and for OpenCL.
struct Example {
    /// That of its folder.
    std::string name;
    Language language = Language::Cuda;
    /// The comment that its project starts with.
    std::string description;
    /// Among Hone's resources, and so to be edited only as a copy.
    std::filesystem::path project;
    bool usesTensorMaps = false;
};

/// By name, and NAME.hone.toml before NAME-opencl.hone.toml.
std::vector<Example> allExamples();

/// Copies an example's folder into `parent`, and returns the copy's project. Files that are already
/// there stay as they are. Throws if it cannot write.
std::filesystem::path copyExample(const std::filesystem::path& project,
                                  const std::filesystem::path& parent);

}  // namespace hone
