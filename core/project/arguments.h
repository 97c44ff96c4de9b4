#pragma once

#include "core/project/document.h"
#include "core/project/project_files.h"

namespace hone {

/// A Formula from a number or an expression.
Fill formulaFill(const Node& formula);

/// A random fill whose seed follows from the argument's name, so that buffers differ.
Fill randomFill(const Argument& argument, Fill::Kind kind, const std::string& first,
                const std::string& second, const Location& location);

/// Reads the .npy or raw file that `name` names into Kernel::dataFiles, as the argument's type.
/// An argument that has no size gets the file's.
Fill fileFill(Kernel& kernel, Argument& argument, const Node& name, const ProjectFiles& files);

/// Checks what both file formats demand of Kernel::arguments, and the names in their expressions.
void checkArguments(Kernel& kernel);

}  // namespace hone
