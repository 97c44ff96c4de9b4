#include "app/gui/examples.h"

#include <QStandardPaths>

#include "core/base/files.h"
#include "core/project/load.h"

namespace hone {
namespace {

bool canRun(const Kernel& kernel, const DeviceInfo& device) {
    const Language language = kernel.program.source->language;
    if (!runsOn(language, device.api)) return false;
    if (language == Language::Fortran)
        return qEnvironmentVariableIsSet("FC") ||
               !QStandardPaths::findExecutable("gfortran").isEmpty();
    constexpr int firstWithTensorMaps = 90;
    return std::ranges::count(kernel.arguments, Argument::Kind::TensorMap, &Argument::kind) == 0 ||
           QString::fromStdString(device.target).remove("sm_").remove('a').toInt() >=
               firstWithTensorMaps;
}

/// NAME.hone.toml goes before NAME-opencl.hone.toml.
std::vector<std::filesystem::path> projectsIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> projects;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        if (file.path().extension() == ".toml") projects.push_back(file);
    }
    std::ranges::sort(projects, {}, [](const auto& project) { return project.stem().stem(); });
    return projects;
}

}  // namespace

std::vector<Example> examplesFor(const Inventory& inventory) {
    std::vector<Example> examples;
    for (const auto& folder : std::filesystem::directory_iterator(resourceFolder() / "examples")) {
        const std::string name = folder.path().filename();
        for (const std::filesystem::path& project : projectsIn(folder)) {
            const Kernel kernel = loadKernel(project, {.kernel = kernelNames(project).front()});
            if (std::ranges::none_of(inventory.devices, std::bind_front(canRun, std::cref(kernel))))
                continue;
            const std::string_view comment = split(kernel.projectText, '\n').front();
            examples.push_back({name, kernel.program.source->language,
                                std::string(trimmed(comment.substr(1))), project});
            break;
        }
    }
    std::ranges::sort(examples, {}, &Example::name);
    return examples;
}

std::filesystem::path copyExample(const std::filesystem::path& project,
                                  const std::filesystem::path& parent) {
    const std::filesystem::path folder = parent / project.parent_path().filename();
    create_directories(folder);
    for (const auto& file : std::filesystem::directory_iterator(project.parent_path())) {
        const std::filesystem::path copy = folder / file.path().filename();
        const bool holdsResults = file.path().extension().string().starts_with(".db");
        if (file.is_regular_file() && !holdsResults && !exists(copy))
            writeFile(copy, readFile(file));
    }
    return folder / project.filename();
}

}  // namespace hone
