#pragma once

#include "core/project/project.h"

namespace hone {

/// A unified diff of two sets of files, matched by their paths. Empty where they are the same.
std::string sourceDiff(const std::vector<SourceFile>& before, const std::vector<SourceFile>& after);

}  // namespace hone
