#include "core/authoring/proposal.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/guessing/kernel_file.h"
#include "core/authoring/toml_layout.h"
#include "core/base/files.h"
#include "core/project/names.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

namespace fs = std::filesystem;
using namespace guessing;

fs::path fullPath(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

/// Puts each #define of one of `names` under an #ifndef, and drops from `names` those it lacks.
std::string withGuards(const std::string& source, Names& names) {
    const std::string_view lineEnd = source.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    std::vector<std::size_t> lineStarts{0, tomlStart(source)};
    for (std::size_t at = 0; (at = source.find('\n', at)) != std::string::npos;) {
        lineStarts.push_back(++at);
    }
    const auto startOf = [&](std::size_t line) {
        return line < lineStarts.size() ? lineStarts[line] : source.size();
    };
    std::string guarded;
    std::size_t copied = 0;
    Names found;
    for (const SourceLine& line : splitSourceLines(source, "")) {
        const std::string_view name = leadingWord(trimmed(line.operand));
        if (line.directive != "define" || !contains(names, name)) continue;
        const std::size_t begin = startOf(line.number);
        const std::size_t end = startOf(line.nextNumber);
        guarded += fmt::format("{}#ifndef {}{}{}", source.substr(copied, begin - copied), name,
                               lineEnd, source.substr(begin, end - begin));
        guarded += fmt::format("{}#endif{}", guarded.ends_with('\n') ? "" : lineEnd, lineEnd);
        copied = end;
        found.emplace_back(name);
    }
    names = std::move(found);
    return guarded + source.substr(copied);
}

/// A plain version of a kernel often stands beside the one worth tuning.
bool soundsPlain(const std::string& kernel) {
    const std::string name = "_" + lowerCase(kernel);
    return std::ranges::any_of(
        std::array{"naive", "reference", "plain", "_ref", "_init", ":init"},
        [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

Guess guessLaunches(const KernelFile& file, const Names& kernels, Names& fixedMacros) {
    std::vector<Guess> launches;
    for (const std::string& kernel : kernels) {
        launches.push_back(file.startGuess(
            kernel, launches.empty() ? "" : fmt::format("_{}", launches.size() + 1), fixedMacros));
    }
    shareSizes(launches);
    for (Guess& launch : launches) {
        guessLaunch(launch);
        guessSpace(launch);
    }
    chooseScale(launches);
    for (Guess& launch : launches) guessData(launch);
    return launches.size() == 1 ? std::move(launches.front()) : joinLaunches(launches);
}

void guessProject(Proposal& proposal, const KernelFile& file, const std::string& entry) {
    Names kernels;
    for (const std::string_view name : split(entry, ',')) {
        if (!trimmed(name).empty()) kernels.emplace_back(trimmed(name));
    }
    if (kernels.empty()) kernels.push_back(likeliestKernel(file.kernels()));
    Guess guess = guessLaunches(file, kernels, proposal.fixedMacros);
    if (std::ranges::count(guess.quantities, Quantity::Role::Tuned, &Quantity::role) == 0)
        guess.notes.emplace_back("Nothing was found to tune.");
    if (!proposal.fixedMacros.empty()) {
        guess.notes.push_back(
            fmt::format("Not tuned, since a plain #define overrides Hone's: {}. Under #ifndef, a "
                        "macro can be a parameter.",
                        join(proposal.fixedMacros, ", ")));
    }
    const bool isSequence = kernels.size() > 1;
    proposal.kernel = isSequence ? join(kernels, ", ") : guess.kernel.qualifiedName;
    proposal.notes = guess.notes;

    const fs::path sourceFolder = fs::weakly_canonical(fullPath(proposal.source).parent_path());
    const fs::path projectFolder = fs::weakly_canonical(fullPath(proposal.project).parent_path());
    const auto fromProject = [&](const fs::path& path) {
        return (sourceFolder / path).lexically_normal().lexically_relative(projectFolder).string();
    };
    Names includeFolders;
    std::ranges::transform(file.includeFolders(), std::back_inserter(includeFolders), fromProject);
    proposal.text =
        writeProject(guess, isSequence ? proposal.source.stem().string() : guess.kernel.name,
                     fromProject(proposal.source.filename()), includeFolders);
    try {
        parseToml(proposal.text, "");
    } catch (const InputError&) {
        throw InputError(
            "a name in the kernel, or the file's path, has characters that a project cannot hold");
    }
}

Proposal propose(const ProposalRequest& request, const LoadOptions& options) {
    const KernelFile file(request.source, options);
    Proposal proposal{request.source, request.project, file.kernels()};
    if (proposal.project.empty()) {
        proposal.project = fs::path(request.source).replace_extension(".hone.toml");
    }
    try {
        guessProject(proposal, file, request.entry);
    } catch (const InputError& error) {
        throw InputError({request.source}, error.cause());
    }
    return proposal;
}

}  // namespace

Names listKernels(const fs::path& source) {
    return KernelFile(source, {}).kernels();
}

std::string likeliestKernel(const Names& kernels) {
    return std::ranges::min(kernels, {}, soundsPlain);
}

Proposal proposeProject(const ProposalRequest& request) {
    Proposal proposal = propose(request, {});
    const std::string guarded = withGuards(readFile(request.source), proposal.fixedMacros);
    if (!request.guard || proposal.fixedMacros.empty()) return proposal;

    Proposal tuned = propose(request, {.unsaved = {{fullPath(request.source), guarded}}});
    tuned.fixedMacros = std::move(proposal.fixedMacros);
    tuned.guardedSource = guarded;
    return tuned;
}

void createProject(const Proposal& proposal) {
    if (proposal.project.extension() != ".toml") {
        throw InputError(fmt::format("'{}' is no name for a project; end it in .hone.toml",
                                     proposal.project.string()));
    }
    std::error_code absent;
    if (fs::exists(fs::symlink_status(proposal.project, absent))) {
        throw InputError(fmt::format("'{}' exists already; choose another name for the project",
                                     proposal.project.string()));
    }
    writeFile(proposal.project, proposal.text);
    if (proposal.guardedSource.empty()) return;
    try {
        writeFile(proposal.source, proposal.guardedSource);
    } catch (const Error&) {
        fs::remove(proposal.project, absent);
        throw;
    }
}

}  // namespace hone
