#include "core/authoring/proposal.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/guessing/guess.h"
#include "core/authoring/toml_layout.h"
#include "core/base/files.h"
#include "core/project/names.h"
#include "core/project/source.h"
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
    const std::string name = lowerCase(kernel);
    return std::ranges::any_of(
        std::array{"naive", "reference", "plain", "_ref", "init"},
        [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

bool isHostCode(const DeclaredFunction& function) {
    const bool launches = join(function.body, "").find("<<<") != std::string::npos;
    return !function.isKernel && (launches || function.name == "main");
}

/// False for the names in Hone's own headers.
bool isUsersName(const std::string& name, const Source& source) {
    return !lowerCase(name).starts_with("hone_") &&
           std::ranges::any_of(source.files, [&](const SourceFile& file) {
               return file.content.find(name) != std::string::npos;
           });
}

struct ReadSource {
    Guess guess;
    std::vector<Macro> macros;
    Names kernels;
};

ReadSource readSource(const fs::path& file, const LoadOptions& options) {
    const std::optional<Language> language = languageOf(file);
    if (!language)
        throw InputError({file},
                         "a kernel file ends in .cu for CUDA, .hip for HIP, .cl for OpenCL or "
                         ".kernel for portable source");
    if (isHost(*language)) {
        throw InputError(
            {file},
            fmt::format("Hone proposes projects only for GPU kernels, and this is {}; start from a "
                        "copy of the {} example's project",
                        labelOf(*language), language == Language::Fortran ? "fortran" : "openmp"));
    }
    Names ignored;
    const auto loaded =
        loadSource(ProjectFiles(file, options), {file.filename(), {}, *language}, ignored);
    const std::vector<Tokens> lines = tokenizeLines(loaded->text);
    // HIP and portable source are read as the CUDA that they also are.
    ReadSource source{{.isCuda = language != Language::OpenCl}, surveyMacros(lines)};
    auto& [guess, macros, kernels] = source;
    std::erase_if(macros, [&](const Macro& macro) { return !isUsersName(macro.name, *loaded); });
    std::map<std::string, std::int64_t> values;
    for (const Macro& macro : macros) {
        values[macro.name] = guess.quantities.emplace_back(quantityOf(macro)).value;
        guess.input.known[macro.name] = Polynomial::symbol(macro.name);
    }
    guess.declared = readDeclarations(preprocessKeeping(lines, values, guess.isCuda));
    for (const DeclaredFunction& function : guess.declared.functions) {
        if (function.isKernel && !contains(kernels, function.qualifiedName)) {
            kernels.push_back(function.qualifiedName);
        }
    }
    if (kernels.empty()) throw InputError({file}, "there is no __global__ or __kernel function");
    std::ranges::stable_sort(kernels, {}, soundsPlain);
    return source;
}

const DeclaredFunction& kernelNamed(const ReadSource& source, const std::string& name) {
    for (const DeclaredFunction& function : source.guess.declared.functions) {
        if (function.isKernel && (name == function.qualifiedName || name == function.name)) {
            return function;
        }
    }
    throw InputError(fmt::format("there is no kernel '{}', only {}{}", name,
                                 join(source.kernels, ", "), suggestion(name, source.kernels)));
}

/// Macros of other kernels are not tuned, and are only defined where the file needs that to
/// compile. Returns those that could be tuned if they were guarded.
Names keepUsedMacros(Guess& guess, const std::vector<Macro>& macros) {
    std::set<std::string> used = guess.usage.names;
    used.insert(guess.kernel.mostThreads.begin(), guess.kernel.mostThreads.end());
    for (const Tokens& axis : guess.kernel.requiredBlock) used.insert(axis.begin(), axis.end());
    for (const GuessedData& each : guess.data) {
        for (const Tokens& extent : each.variable.extents)
            used.insert(extent.begin(), extent.end());
    }
    Names fixed;
    for (const Macro& macro : macros) {
        Quantity* quantity = guess.find(macro.name);
        if (quantity == nullptr) continue;
        const bool setsBlock =
            quantity->isOpen && quantity->hint == Hint::Block && axisOf(macro.name);
        if (used.contains(macro.name) || macro.inCondition || macro.inPragma || setsBlock) {
            if (macro.origin == Macro::Origin::Fixed && soundsTunable(macro)) {
                fixed.push_back(macro.name);
            }
            continue;
        }
        const bool needed = macro.origin == Macro::Origin::Undefined;
        *quantity = {.name = macro.name,
                     .origin = needed ? Quantity::Origin::Undefined : Quantity::Origin::Source,
                     .value = quantity->value};
    }
    return fixed;
}

void guessProject(Proposal& proposal, ReadSource& source, const std::string& entry) {
    Guess& guess = source.guess;
    guess.kernel = kernelNamed(source, entry.empty() ? source.kernels.front() : entry);
    readSignature(guess);
    proposal.fixedMacros = keepUsedMacros(guess, source.macros);
    guessLaunch(guess);
    guessSpace(guess);
    guessData(guess);

    if (std::ranges::any_of(guess.declared.functions, isHostCode)) {
        guess.notes.push_back(fmt::format(
            "The file has host code, which the run-time compiler rejects. Put that, and its "
            "#include lines, under {}.",
            languageOf(proposal.source) == Language::Cuda
                ? "#ifndef __CUDACC_RTC__"
                : "#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)"));
    }
    for (const std::string& name : proposal.fixedMacros) {
        guess.notes.push_back(fmt::format(
            "{0} is not tuned: the source's #define overrides Hone's. Under #ifndef {0}, it could "
            "be a parameter.",
            name));
    }
    proposal.kernel = guess.kernel.qualifiedName;
    proposal.notes = guess.notes;
    const fs::path folder = fs::weakly_canonical(fullPath(proposal.project).parent_path());
    const fs::path file =
        fs::weakly_canonical(fullPath(proposal.source).parent_path()) / proposal.source.filename();
    proposal.text = writeProject(guess, file.lexically_relative(folder).string());
    try {
        parseToml(proposal.text, "");
    } catch (const InputError&) {
        throw InputError(
            "a name in the kernel, or the file's path, has characters that a project cannot hold");
    }
}

Proposal propose(const ProposalRequest& request, const LoadOptions& options) {
    ReadSource source = readSource(request.source, options);
    Proposal proposal{request.source, request.project, source.kernels};
    if (proposal.project.empty()) {
        proposal.project = fs::path(request.source).replace_extension(".hone.toml");
    }
    try {
        guessProject(proposal, source, request.entry);
    } catch (const InputError& error) {
        throw InputError({request.source}, error.cause());
    }
    return proposal;
}

}  // namespace

Names listKernels(const fs::path& source) {
    return readSource(source, {}).kernels;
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
