#pragma once

#include <filesystem>
#include <span>

#include "core/project/source_file.h"

namespace hone {

/// The commit that `folder` has checked out, with "-dirty" unless it has `files` as they are here.
/// Empty outside a repository, or without git. Nothing that the repository configures is run.
std::string gitCommitOf(const std::filesystem::path& folder, std::span<const SourceFile> files);

}  // namespace hone
