#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hone {

struct ProposalRequest {
    std::filesystem::path source;
    /// Where the project will be; empty for NAME.hone.toml beside the source.
    std::filesystem::path project;
    /// Which kernel, or several between commas to launch in turn; empty for the likeliest.
    std::string entry;
    /// The user agrees to put Proposal::fixedMacros under #ifndef, so that they can be tuned.
    bool guard = false;
};

struct Proposal {
    std::filesystem::path source;
    std::filesystem::path project;
    /// All the source's kernels, and the chosen one.
    std::vector<std::string> kernels;
    std::string kernel;
    std::string text;
    /// Sentences about what the user should look at.
    std::vector<std::string> notes;
    /// Macros that look worth tuning, but that the source file sets with a plain #define.
    std::vector<std::string> fixedMacros;
    /// The source with those guarded, where the request agreed to that; else empty.
    std::string guardedSource;
};

/// The kernels of a source, in its order. Throws InputError for none.
std::vector<std::string> listKernels(const std::filesystem::path& source);
/// The one that sounds most worth tuning.
std::string likeliestKernel(const std::vector<std::string>& kernels);

/// Guesses a project from a GPU kernel's source. It runs and writes nothing. Throws InputError.
Proposal proposeProject(const ProposalRequest& request);

/// Writes the project, and the guarded source if there is one. Throws InputError where the project
/// exists already.
void createProject(const Proposal& proposal);

}  // namespace hone
