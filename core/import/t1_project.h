#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hone {

struct ConvertedProject {
    std::filesystem::path project;
    std::string kernel;
    /// What was not carried over, and the files that are missing, as sentences for the user.
    std::vector<std::string> notes;
};

/// By its content. Throws InputError for a file that cannot be read.
bool isT1File(const std::filesystem::path& file);

/// Writes a project that means what a T1 file does; by default NAME.hone.toml beside it. It never
/// overwrites a file. Throws InputError.
ConvertedProject convertT1(const std::filesystem::path& file, std::filesystem::path project = {});

}  // namespace hone
