#include "backends/host/toolchain.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "backends/environment.h"
#include "core/base/command.h"
#include "core/base/toolkits.h"

namespace hone::host {
namespace {

struct Tool {
    /// Of the environment, with the command. Null for a vendor's compiler, which `toolkits` finds.
    const char* variable;
    const char* program;
    const char* remedy;
    std::vector<std::filesystem::path> (*toolkits)() = nullptr;
};

constexpr std::array tools{
    Tool{"CC", "cc", "Install one (Debian: gcc), or set CC"},
    Tool{"CXX", "c++", "Install one (Debian: g++), or set CXX"},
    Tool{"FC", "gfortran", "Install it (Debian: gfortran), or set FC"},
    Tool{nullptr, "nvcc", "Install the CUDA toolkit, or set CUDA_HOME", cudaFolders},
    Tool{nullptr, "hipcc", "Install ROCm, or set ROCM_PATH", rocmFolders}};

const Tool& toolFor(Language language, Toolchain toolchain) {
    if (toolchain != Toolchain::Default) return tools[toolchain == Toolchain::Nvcc ? 3 : 4];
    return tools[language == Language::C ? 0 : language == Language::Cpp ? 1 : 2];
}

/// Splits at blanks, except between a word's opening quote and its partner.
Words wordsOf(std::string_view text) {
    Words words;
    while (!(text = trimmed(text)).empty()) {
        const bool opensQuote = text.front() == '"' || text.front() == '\'';
        const std::size_t close = opensQuote ? text.find(text.front(), 1) : std::string_view::npos;
        const bool quoted = close != std::string_view::npos;
        const std::size_t end =
            quoted ? close + 1 : std::min(text.find_first_of(" \t\n"), text.size());
        words.emplace_back(quoted ? text.substr(1, close - 1) : text.substr(0, end));
        text.remove_prefix(end);
    }
    return words;
}

Words commandOf(const Tool& tool) {
    if (tool.toolkits != nullptr) {
        const std::string found = findToolkitProgram(tool.program, tool.toolkits());
        return {found.empty() ? tool.program : found};
    }
    const char* setting = std::getenv(tool.variable);
    return setting == nullptr || trimmed(setting).empty() ? Words{tool.program} : wordsOf(setting);
}

/// Whether the source has a directive, header or module of "omp" or "acc".
bool usesDirectives(std::string_view source, const std::string& prefix, const char* header,
                    const char* module) {
    std::string text = lowerCase(source);
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    const Words marks{"#pragma" + prefix,
                      "_pragma(\"" + prefix,
                      "!$" + prefix,
                      "\nc$" + prefix,
                      "\n*$" + prefix,
                      header,
                      module};
    return std::ranges::any_of(
        marks, [&](const std::string& mark) { return text.find(mark) != std::string::npos; });
}

/// The models that nvcc and hipcc compile for by default, as their drivers list them.
std::set<std::string> installedGpus() {
    std::set<std::string> models;
    for (const auto& [folder, file] : {std::pair{"/proc/driver/nvidia/gpus", "information"},
                                       {"/sys/class/kfd/kfd/topology/nodes", "name"}}) {
        std::error_code absent;
        for (const auto& gpu : std::filesystem::directory_iterator(folder, absent)) {
            std::string model;
            std::getline(std::ifstream(gpu.path() / file), model);
            models.insert(model);
        }
    }
    return models;
}

Words nativeDefaults(const Build& build) {
#if defined(__x86_64__)
    const char* native = "-march=native";
#else
    const char* native = "-mcpu=native";
#endif
    // Hidden names can neither be taken over by the worker's, nor be shared between configurations.
    Words flags{"-O3", native, "-fPIC", "-fvisibility=hidden"};
    if (usesDirectives(*build.source, "omp", "omp.h", "omp_lib")) flags.emplace_back("-fopenmp");
    if (build.toolchain == Toolchain::Default &&
        usesDirectives(*build.source, "acc", "openacc.h", "useopenacc")) {
        flags.emplace_back("-fopenacc");
    }
    return flags;
}

}  // namespace

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words compilerCommand(Language language, Toolchain toolchain) {
    const Tool& tool = toolFor(language, toolchain);
    Words command = commandOf(tool);
    if (findProgram(command.front()).empty()) {
        throw Error(fmt::format("the {} compiler '{}' was not found. {}.", labelOf(language),
                                command.front(), tool.remedy));
    }
    return command;
}

std::string installedCompilers() {
    std::string identity;
    for (const std::string& model : installedGpus()) identity += model + '\n';
    identity += describeEnvironment(
        {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "NVCC_", "HIPCC_"});
    for (const Tool& tool : tools) {
        // Any word may be the compiler, as in "ccache gcc".
        for (const std::string& word : commandOf(tool)) {
            struct stat file {};
            stat(findProgram(word).c_str(), &file);
            identity += fmt::format("{} {} {}\n", word, file.st_size, file.st_mtime);
        }
    }
    return identity;
}

Words flagsFor(const Build& build) {
    Words users;
    for (const std::string& option : build.options) users = users + wordsOf(option);
    if (build.toolchain != Toolchain::Nvcc) return nativeDefaults(build) + users;
    // nvcc warns of an option that is given twice.
    const auto gives = [&](const Words& starts) {
        return std::ranges::any_of(users, [&](const std::string& word) {
            return std::ranges::any_of(
                starts, [&](const std::string& start) { return word.starts_with(start); });
        });
    };
    Words own = nativeDefaults(build);
    if (gives({"-O", "--optimize"})) std::erase(own, "-O3");
    Words flags{"-Xcompiler=" + join(own, ",")};
    if (!gives({"-arch", "--gpu-architecture", "-gencode", "--generate-code"}))
        flags.emplace_back("-arch=native");
    return flags + users;
}

}  // namespace hone::host
