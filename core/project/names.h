#pragma once

#include "core/project/document.h"
#include "core/project/project.h"

namespace hone {

using Names = std::vector<std::string>;

bool isIdentifier(std::string_view name);
bool contains(std::span<const std::string> names, std::string_view name);

/// Fails at `node` unless `name` can be that of a new constant, parameter or metric.
void requireNewName(const Kernel& kernel, const std::string& name, const Node& node);

/// What expressions may name, each list adding to the one before: constants and parameters, then
/// block_size_x/y/z and multiprocessors, then grid_size_x/y/z.
Names spaceNames(const Kernel& kernel);
Names blockNames(const Kernel& kernel);
Names launchNames(const Kernel& kernel);

}  // namespace hone
