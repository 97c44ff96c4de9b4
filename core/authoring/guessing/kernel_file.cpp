#include "core/authoring/guessing/kernel_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/authoring/guessing/header_search.h"
#include "core/project/names.h"

namespace hone::guessing {
namespace {

Language gpuLanguageOf(const std::filesystem::path& file) {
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
    return *language;
}

/// False for the names in Hone's own headers.
bool isUsersName(const std::string& name, const Source& source) {
    return !lowerCase(name).starts_with("hone_") &&
           std::ranges::any_of(source.files, [&](const SourceFile& file) {
               return file.content.find(name) != std::string::npos;
           });
}

/// The kernels' arguments whose types mean nothing.
std::size_t untypedArguments(const Guess& guess) {
    std::size_t count = 0;
    for (const DeclaredFunction& function : guess.declared.functions) {
        if (!function.isKernel || !function.templateParameters.empty()) continue;
        count += std::ranges::count_if(function.parameters, [&](const Variable& parameter) {
            return !guess.declared.elementOf(parameter, guess.isCuda);
        });
    }
    return count;
}

/// `code` without the bodies of the functions that the kernel never reaches.
Tokens codeOfKernel(Tokens code, const Guess& guess) {
    std::vector<DeclaredFunction> functions = readDeclarations(code).functions;
    // From the end, so that the positions of the others hold.
    std::ranges::reverse(functions);
    for (const DeclaredFunction& each : functions) {
        if (each.name == guess.kernel.name || guess.usage.names.contains(each.name)) continue;
        const auto start = code.begin() + static_cast<std::ptrdiff_t>(each.bodyStart);
        code.erase(start, start + std::ssize(each.body));
    }
    return code;
}

std::set<std::string> namesUsedBy(const Guess& guess) {
    std::set<std::string> used = guess.usage.names;
    used.insert(guess.kernel.mostThreads.begin(), guess.kernel.mostThreads.end());
    for (const Tokens& axis : guess.kernel.requiredBlock) used.insert(axis.begin(), axis.end());
    for (const GuessedData& each : guess.data) {
        for (const Tokens& extent : each.variable.extents)
            used.insert(extent.begin(), extent.end());
    }
    return used;
}

}  // namespace

KernelFile::KernelFile(const std::filesystem::path& file, const LoadOptions& options) {
    const Language language = gpuLanguageOf(file);
    const auto loaded = loadFindingHeaders(file, language, options, m_includeFolders);
    m_lines = tokenizeLines(loaded->text);
    // HIP and portable source are read as the CUDA that they also are.
    m_start.isCuda = language != Language::OpenCl;
    std::vector<Macro> tested;
    for (const Macro& macro : surveyMacros(m_lines)) {
        if (!isUsersName(macro.name, *loaded)) continue;
        (macro.origin == Macro::Origin::Tested ? tested : m_macros).push_back(macro);
    }
    for (const Macro& macro : m_macros) m_values[macro.name] = quantityOf(macro).value;
    declare();
    chooseTypeSwitch(tested);
    dropFalseMacros();
    for (const Macro& macro : m_macros) {
        m_start.quantities.push_back(quantityOf(macro));
        m_start.input.known[macro.name] = Polynomial::symbol(macro.name);
    }
    for (const DeclaredFunction& function : m_start.declared.functions) {
        if (function.isKernel && !contains(m_kernels, function.qualifiedName))
            m_kernels.push_back(function.qualifiedName);
    }
    if (m_kernels.empty()) throw InputError({file}, "there is no __global__ or __kernel function");
}

void KernelFile::declare() {
    m_start.declared = readDeclarations(preprocessKeeping(m_lines, m_values, m_start.isCuda));
}

/// Some sources have no types until their builder defines a macro such as SINGLE_PRECISION.
void KernelFile::chooseTypeSwitch(const std::vector<Macro>& tested) {
    const std::size_t untyped = untypedArguments(m_start);
    if (untyped == 0) return;
    for (const Macro& macro : tested) {
        m_values[macro.name] = 1;
        declare();
        if (untypedArguments(m_start) < untyped) {
            m_start.quantities.push_back(
                {.name = macro.name, .origin = Quantity::Origin::Undefined, .hint = Hint::Setting});
            return;
        }
        m_values.erase(macro.name);
    }
    declare();
}

/// The survey cannot tell the parameter in `T* name` from a factor. And what host code uses without
/// declaring it comes from the system's headers.
void KernelFile::dropFalseMacros() {
    std::set<std::string> parameters;
    std::set<std::string> onDevice;
    for (const DeclaredFunction& function : m_start.declared.functions) {
        for (const Variable& parameter : function.parameters) parameters.insert(parameter.name);
        if (!function.isUnmarked) onDevice.insert(function.body.begin(), function.body.end());
    }
    const bool isProgram = hasHostCode();
    std::erase_if(m_macros, [&](const Macro& macro) {
        const bool isHosts =
            isProgram && macro.inCode && !macro.inPragma && !onDevice.contains(macro.name);
        return macro.origin == Macro::Origin::Undefined &&
               (isHosts || parameters.contains(macro.name));
    });
}

/// Whether the conditions on a macro change code, but none that this kernel reaches.
bool KernelFile::steersOnlyOthers(const Guess& guess, const Quantity& macro) const {
    if (m_kernels.size() == 1 && !hasHostCode()) return false;
    Values values = m_values;
    const Tokens usual = preprocessKeeping(m_lines, values, guess.isCuda);
    const Tokens own = codeOfKernel(usual, guess);
    // A whole program is built without the macros that it never defines.
    bool changesOthers = hasHostCode() && macro.origin == Quantity::Origin::Undefined;
    for (const std::int64_t value : macro.values) {
        values[macro.name] = value;
        const Tokens code = preprocessKeeping(m_lines, values, guess.isCuda);
        if (codeOfKernel(code, guess) != own) return false;
        changesOthers |= code != usual;
    }
    return changesOthers;
}

void KernelFile::findSwitchedSites(Guess& guess) const {
    for (const Macro& macro : m_macros) {
        const Quantity* quantity = guess.find(macro.name);
        if (quantity == nullptr || !macro.inCondition) continue;
        for (const std::int64_t value : quantity->values) {
            Values values = m_values;
            if (std::exchange(values[macro.name], value) == value) continue;
            guess.switchedSites.emplace_back(
                fmt::format("{} == {}", macro.name, value),
                findLaunchSite(readDeclarations(preprocessKeeping(m_lines, values, guess.isCuda)),
                               guess.kernel.name));
        }
    }
}

Guess KernelFile::startGuess(const std::string& kernel, const std::string& suffix,
                             Names& fixedMacros) const {
    const auto& functions = m_start.declared.functions;
    const auto chosen = std::ranges::find_if(functions, [&](const DeclaredFunction& function) {
        return function.isKernel && (kernel == function.qualifiedName || kernel == function.name);
    });
    if (chosen == functions.end()) {
        throw InputError(fmt::format("there is no kernel '{}', only {}{}", kernel,
                                     join(m_kernels, ", "), suggestion(kernel, m_kernels)));
    }
    Guess guess = m_start;
    guess.kernel = *chosen;
    guess.suffix = suffix;
    readSignature(guess);

    // Macros of other kernels are not tuned, and are only defined where the file needs that.
    const std::set<std::string> used = namesUsedBy(guess);
    for (const Macro& macro : m_macros) {
        Quantity* quantity = guess.find(macro.name);
        if (quantity == nullptr) continue;
        const bool setsBlock =
            quantity->isOpen && quantity->hint == Hint::Block && axisOf(macro.name);
        const bool isAsGoodAsAbsent = macro.origin == Macro::Origin::Undefined && !macro.inCode &&
                                      quantity->role == Quantity::Role::Fixed &&
                                      quantity->value == 0;
        if (used.contains(macro.name) || macro.inPragma || setsBlock ||
            (macro.inCondition && !isAsGoodAsAbsent && !steersOnlyOthers(guess, *quantity))) {
            if (macro.origin == Macro::Origin::Fixed && soundsTunable(macro) &&
                !contains(fixedMacros, macro.name))
                fixedMacros.push_back(macro.name);
            continue;
        }
        const bool needed = macro.origin == Macro::Origin::Undefined &&
                            (macro.inCode || (quantity->value != 0 && !hasHostCode()));
        *quantity = {.name = macro.name,
                     .origin = needed ? Quantity::Origin::Undefined : Quantity::Origin::Source,
                     .value = quantity->value};
    }
    if (guess.usage.dynamicShared && !guess.site.sharedBytes.empty()) findSwitchedSites(guess);
    return guess;
}

}  // namespace hone::guessing
