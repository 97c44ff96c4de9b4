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

struct ParsedProject {
    fs::path file;
    std::string text;
    Node root;
    Names kernels;
};

/// A suite loads each kernel of a file in turn, so each thread keeps what it parsed last.
std::shared_ptr<const ParsedProject> readProject(const fs::path& file, const LoadOptions& options) {
    thread_local std::shared_ptr<const ParsedProject> last;
    std::string text =
        ProjectFiles(file, options).readText(file.filename(), {}, limits::projectBytes);
    if (last && last->file == file && last->text == text) return last;
    Node root = isT1(file) ? parseJson(text, file) : parseToml(text, file);
    limits::requireFewKeys(root);
    Names kernels = isT1(file) ? Names{t1KernelName(root)} : tomlKernelNames(root);
    return last = std::make_shared<const ParsedProject>(
               ParsedProject{file, std::move(text), std::move(root), std::move(kernels)});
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
    const auto project = readProject(file, options);
    Kernel kernel;
    kernel.projectPath = file;
    kernel.projectText = project->text;
    kernel.name = chooseKernel(project->kernels, options.kernel, {file});
    (isT1(file) ? readT1Kernel : readTomlKernel)(kernel, project->root, options);
    kernel.replacedConstants = options.constants;
    completeProbes(kernel, options);
    return kernel;
}

std::vector<std::string> kernelNames(const fs::path& file, const LoadOptions& options) {
    return readProject(file, options)->kernels;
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
