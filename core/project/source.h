#pragma once

#include "core/project/project_files.h"

namespace hone {

struct SourceRequest {
    std::filesystem::path file;
    Location namedAt;
    Language language = Language::Cuda;
    std::vector<std::filesystem::path> includeFolders;
};

/// Reads a source file and puts the user's headers in place. Conditions are left to the compiler,
/// since they may depend on parameters. What could not be followed is added to `notes`.
std::shared_ptr<const Source> loadSource(const ProjectFiles& files, const SourceRequest& request,
                                         std::vector<std::string>& notes);

}  // namespace hone
