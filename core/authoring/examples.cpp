#include "core/authoring/examples.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/project/load.h"

namespace hone {

std::vector<Example> allExamples() {
    std::vector<Example> examples;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(resourceFolder() / "examples")) {
        const std::filesystem::path& project = entry.path();
        if (project.extension() != ".toml") continue;
        const Kernel kernel = loadKernel(project, {.kernel = kernelNames(project).front()});
        const std::string_view comment = split(kernel.projectText, '\n').front();
        examples.push_back(
            {project.parent_path().filename(), kernel.program.source->language,
             std::string(trimmed(comment.substr(1))), project,
             std::ranges::count(kernel.arguments, Argument::Kind::TensorMap, &Argument::kind) > 0});
    }
    std::ranges::sort(examples, {}, [](const Example& example) {
        return std::pair(example.name, example.project.stem().stem());
    });
    return examples;
}

std::filesystem::path copyExample(const std::filesystem::path& project,
                                  const std::filesystem::path& parent) {
    const std::filesystem::path folder = parent / project.parent_path().filename();
    std::error_code failure;
    create_directories(folder, failure);
    if (failure)
        throw InputError({folder.string()}, "cannot make this folder: " + failure.message());
    for (const auto& file : std::filesystem::directory_iterator(project.parent_path())) {
        const std::filesystem::path copy = folder / file.path().filename();
        const bool holdsResults = file.path().extension().string().starts_with(".db");
        if (file.is_regular_file() && !holdsResults && !exists(copy))
            writeFile(copy, readFile(file));
    }
    return folder / project.filename();
}

}  // namespace hone
