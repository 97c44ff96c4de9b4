#include "core/schedule/generator.h"

#include <fmt/core.h>

#include "core/base/command.h"
#include "core/project/source.h"

namespace hone {

std::string generateSource(const Kernel& kernel, const Program& program,
                           const std::vector<std::string>& words, const Control& control) {
    const std::filesystem::path folder = absolute(kernel.projectPath).parent_path();
    CommandOutput output;
    try {
        output =
            runProgram({words, folder, kernel.compileTimeout, [&] { return control.stopped(); }});
    } catch (const Error& error) {
        throw InputError(program.location, error.what());
    }
    if (control.stopped()) throw Stopped();
    if (output.failure.empty() && trimmed(output.out).empty())
        output.failure = "it printed nothing";
    if (!output.failure.empty())
        throw GeneratorFailed(
            fmt::format("the generator failed: {}\n{}", output.failure, output.err));
    // The host compiler tells Fortran's source form by the extension.
    const std::string name =
        program.source->language == Language::Fortran ? "generated.f90" : "generated";
    const LoadOptions options{
        .unsaved = {{(folder / name).lexically_normal(), std::move(output.out)}}};
    std::vector<std::string> notes;
    return loadSource(ProjectFiles(kernel.projectPath, options),
                      {name, program.location, program.source->language, program.includeFolders},
                      notes)
        ->text;
}

}  // namespace hone
