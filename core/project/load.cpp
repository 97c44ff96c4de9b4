#include "core/project/load.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/project/formats.h"
#include "core/project/limits.h"
#include "core/project/names.h"
#include "core/project/probe_settings.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

bool isT1(const fs::path& file) {
    return lowerCase(file.extension().string()) == ".json";
}

std::string readProject(const fs::path& file, const LoadOptions& options) {
    return ProjectFiles(file, options).readText(file.filename(), {}, limits::projectBytes);
}

Node parseProject(const fs::path& file, std::string_view text) {
    Node root = isT1(file) ? parseJson(text, file) : parseToml(text, file);
    limits::requireFewKeys(root);
    return root;
}

Names namesIn(const fs::path& file, const Node& root) {
    return isT1(file) ? Names{t1KernelName(root)} : tomlKernelNames(root);
}

std::string chooseKernel(const Names& names, const std::string& wanted, const Location& file) {
    if (wanted.empty() && names.size() == 1) return names.front();
    if (contains(names, wanted)) return wanted;
    if (wanted.empty()) {
        throw InputError(file, fmt::format("there are several kernels ({}); choose one with "
                                           "--kernel",
                                           join(names, ", ")));
    }
    throw InputError(file, fmt::format("there is no kernel '{}', only {}{}", wanted,
                                       join(names, ", "), suggestion(wanted, names)));
}

}  // namespace

Kernel loadKernel(const fs::path& file, const LoadOptions& options) {
    Kernel kernel;
    kernel.projectPath = file;
    kernel.projectText = readProject(file, options);
    const Node root = parseProject(file, kernel.projectText);
    kernel.name = chooseKernel(namesIn(file, root), options.kernel, {file});
    (isT1(file) ? readT1Kernel : readTomlKernel)(kernel, root, options);
    kernel.replacedConstants = options.constants;
    completeProbes(kernel, options);
    return kernel;
}

std::vector<std::string> kernelNames(const fs::path& file, const LoadOptions& options) {
    return namesIn(file, parseProject(file, readProject(file, options)));
}

fs::path defaultDatabase(const fs::path& file) {
    // An install may be read-only, shared by many, and replaced by the next update.
    std::error_code unreadable;
    const bool isInstalled =
        fs::weakly_canonical(file, unreadable)
            .string()
            .starts_with(fs::weakly_canonical(resourceFolder() / "examples").string() + "/");
    fs::path database = isInstalled ? fs::current_path() / file.filename() : file;
    database.replace_extension();
    if (database.extension() != ".hone") database += ".hone";
    return database += ".db";
}

}  // namespace hone
