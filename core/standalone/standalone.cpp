#include "core/standalone/standalone.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/base/toolkits.h"
#include "core/remote/device_name.h"
#include "core/schedule/pipeline.h"
#include "core/standalone/main_source.h"

namespace hone {
namespace {

/// One word of a command in a Makefile.
std::string makeWord(std::string_view word) {
    std::string text = "'";
    for (const char letter : word) {
        text += letter == '\''   ? R"('\'')"
                : letter == '$'  ? "$$"
                : letter == '\n' ? " "
                                 : std::string(1, letter);
    }
    return text + "'";
}

std::vector<std::string> buildCommand(Api api) {
    std::vector<std::string> words{api == Api::Cuda  ? "nvcc"
                                   : api == Api::Hip ? "hipcc"
                                                     : "c++",
                                   "-std=c++17",
                                   "-g",
                                   "main.cpp",
                                   "-o",
                                   "program"};
    if (api != Api::Hip) words.emplace_back(api == Api::Cuda ? "-lcuda" : "-lOpenCL");
    return words;
}

std::string kernelSource(const Build& build, Api api) {
    std::string text = build.prelude() + *build.source + "\n";
    if (api == Api::OpenCl) return text;
    text +=
        "\n#line 1 \"entries\"\n// Makes sure that templates are instantiated.\nvoid* entries[] = "
        "{";
    for (const Entry& entry : build.entries) text += fmt::format("(void*)&{}, ", entry.name);
    return (api == Api::Hip ? "#include <hip/hip_runtime.h>\n" : "") + text + "};\n";
}

std::string makefile(const Standalone& standalone, const Build& build, const DeviceInfo& device,
                     const std::string& source) {
    std::string text =
        fmt::format("program: main.cpp launch.h\n\t{}\n", join(standalone.build, " "));
    // HIP source on NVIDIA needs Hone's stand-ins for HIP's headers.
    if (device.api == Api::OpenCl || (device.api == Api::Cuda && build.language == Language::Hip))
        return text;
    std::string options;
    for (const std::string& option : build.options) options += " " + makeWord(option);
    const bool isCuda = device.api == Api::Cuda;
    return text +
           fmt::format(
               "\n# Replaces the binary that Hone made. For a debugger: make kernel "
               "FLAGS={}\nkernel:\n\t{}{}{} $(FLAGS) {} -o kernel.bin\n\n.PHONY: kernel\n",
               isCuda ? "-G" : "'-g -O0'",
               isCuda ? "nvcc -cubin -arch=" : "hipcc --genco --offload-arch=", device.target,
               options, source);
}

}  // namespace

Kernel withSourceLines(Kernel kernel, Api api) {
    std::vector<std::string>& options = kernel.program.options;
    const auto has = [&](const char* option) { return std::ranges::count(options, option) > 0; };
    if (api == Api::Cuda && !has("-lineinfo") && !has("--generate-line-info") && !has("-G"))
        options.emplace_back("-lineinfo");
    if (api == Api::Hip && !has("-g")) options.emplace_back("-gline-tables-only");
    return kernel;
}

Standalone writeStandalone(Kernel kernel, const Configuration& configuration,
                           const std::string& device, const std::filesystem::path& folder,
                           Control& control) {
    if (exists(folder) && !(is_directory(folder) && is_empty(folder)))
        throw InputError({folder}, "a stand-alone program needs a new or empty folder");
    if (isHost(kernel.program.source->language))
        throw InputError(
            "a stand-alone program launches CUDA, HIP or OpenCL kernels, not host functions");
    kernel.knobs.clear();
    Pipeline pipeline(control, {device, kernel.program.source->language}, {});
    const DeviceInfo& info = pipeline.device();
    if (info.api == Api::Host)
        throw InputError("a stand-alone program needs a CUDA, HIP or OpenCL device");
    kernel = withSourceLines(std::move(kernel), info.api);
    Planner planner(kernel, info, false, &control);
    Job job{
        .planner = &planner, .plan = planner.plan(configuration), .samples = 0, .wantInputs = true};
    job.plan.build.alone = true;
    Finished finished = pipeline.run(std::move(job));
    if (finished.measurement.status != Status::Ok)
        throw Error(fmt::format("{}: {}", nameOf(finished.measurement.status),
                                finished.measurement.message));
    const Build& build = finished.job.plan.build;
    Launch& launch = finished.job.plan.launch;
    launch.binary = finished.built.binary;

    Standalone standalone{absolute(folder), info.api, buildCommand(info.api)};
    for (const Entry& entry : launch.entries) standalone.kernels.push_back(entry.name);
    const bool isOpenCl = info.api == Api::OpenCl;
    const std::string main = mainSource(
        launch, info,
        isOpenCl ? "\"kernel.cl\", " + stringLiteral(join(build.options, " ")) : "\"kernel.bin\"");
    create_directories(folder);
    const auto write = [&](const std::string& name, std::string_view content) {
        writeFile(folder / name, content, Durability::Unsynced);
    };
    const std::string source = isOpenCl               ? "kernel.cl"
                               : info.api == Api::Hip ? "kernel.hip"
                                                      : "kernel.cu";
    const std::filesystem::path headers = resourceFolder() / "standalone";
    write("launch.h",
          readFile(headers / "common.h") + readFile(headers / (DeviceName(info.id).api() + ".h")));
    write("main.cpp", main);
    write(source, kernelSource(build, info.api));
    write("Makefile", makefile(standalone, build, info, source));
    if (!isOpenCl) write("kernel.bin", *launch.binary.image);
    for (const BoundArgument& argument : launch.arguments) {
        const auto content = finished.measurement.inputs.find(argument.definition.name);
        if (argument.definition.fill.kind != Fill::Kind::None &&
            content != finished.measurement.inputs.end())
            write(inputFileOf(launch, argument), content->second);
    }
    return standalone;
}

std::filesystem::path buildStandalone(const Standalone& standalone, const Control& control) {
    std::vector<std::string> words = standalone.build;
    words.front() = findToolkitProgram(words.front(),
                                       standalone.api == Api::Hip ? rocmFolders() : cudaFolders());
    if (words.front().empty()) throw Error(standalone.build.front() + " is not installed");
    const CommandOutput output =
        runProgram({words, standalone.folder, Seconds(300), [&] { return control.stopped(); }});
    if (control.stopped()) throw Stopped();
    if (!output.failure.empty())
        throw Error("the stand-alone program doesn't build: " + firstError(output.err));
    return standalone.folder / "program";
}

}  // namespace hone
