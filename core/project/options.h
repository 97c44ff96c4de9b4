#pragma once

#include "core/project/document.h"
#include "core/project/project_files.h"

namespace hone {

/// Compiler options, apart from those that name the user's include folders.
struct CompilerOptions {
    std::vector<std::string> options;
    std::vector<std::filesystem::path> includeFolders;
};

CompilerOptions readCompilerOptions(std::span<const Node> items, const ProjectFiles& files);

/// For a host compiler, which runs elsewhere: makes the libraries and -L folders in an option
/// absolute, and lets the loader find those folders too.
std::string withLibrariesLocated(const std::string& option, const ProjectFiles& files);

/// Fails where an "{expression}" is malformed or has a name that is not in `known`.
void requireOptionNames(const Node& option, std::span<const std::string> known);

/// The option that expandOption() turns into `text`.
std::string escapeOption(std::string_view text);

}  // namespace hone
