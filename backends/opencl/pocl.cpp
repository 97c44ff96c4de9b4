#include "backends/opencl/pocl.h"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include "core/base/files.h"

namespace hone::opencl {
namespace {

namespace fs = std::filesystem;

/// PoCL's name for the code that serves any block size.
constexpr const char* genericVariant = "0-0-0";

/// PoCL reads the variant to generate only once in a process's life, so each needs a process.
std::string binaryFromChild(cl_program program, const std::string& variant) {
    const fs::path file = fs::temp_directory_path() / "binary";
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("POCL_BINARY_SPECIALIZE_WG", variant.c_str(), 1);
        try {
            writeFile(file, binaryOf(program), Durability::Unsynced);
        } catch (...) {  // nothing may unwind into the worker's loop
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0 ? readFile(file) : "";
}

/// Where each of this process's programs would keep that code.
std::vector<fs::path> codeFiles(const std::string& kernel, const std::string& variant) {
    std::vector<fs::path> files;
    for (const auto& folder : fs::directory_iterator(fs::temp_directory_path())) {
        if (exists(folder.path() / "program.bc"))
            files.push_back(folder.path() / kernel / variant / (kernel + ".so"));
    }
    return files;
}

}  // namespace

const std::string& PoclSpecialiser::placeholder(const std::string& kernel) {
    const auto [entry, isNew] = m_placeholders.try_emplace(kernel);
    if (!isNew) return entry->second;
    const Owned<cl_program> empty =
        createProgram(m_context, fmt::format("__kernel void {}() {{}}", kernel));
    api().clBuildProgram(empty.get(), 1, &m_device, "", nullptr, nullptr);
    binaryFromChild(empty.get(), "");
    for (const fs::path& file : codeFiles(kernel, genericVariant)) {
        if (exists(file)) entry->second = readFile(file);
    }
    return entry->second;
}

std::string PoclSpecialiser::binary(cl_program program, const Build& build) {
    std::set<std::pair<std::string, std::string>> launched;
    std::set<std::string> variants;
    for (const Entry& entry : build.entries) {
        const std::string variant = fmt::format("{}-goffs0{}", fmt::join(entry.block, "-"),
                                                entry.smallGrid ? "-smallgrid" : "");
        launched.emplace(entry.name, variant);
        variants.insert(variant);
    }
    const std::string wanted = fmt::to_string(fmt::join(variants, ","));
    variants.insert(genericVariant);
    // PoCL skips code that it finds in place. The generic variant never runs, and neither do other
    // kernels, so placeholders save more than half of its work.
    const auto names = info<std::string>(api().clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
    for (const std::string_view name : split(names, ';')) {
        const std::string kernel(name);
        const std::string& code = placeholder(kernel);
        for (const std::string& variant : variants) {
            if (code.empty() || launched.contains({kernel, variant})) continue;
            for (const fs::path& file : codeFiles(kernel, variant)) {
                create_directories(file.parent_path());
                writeFile(file, code, Durability::Unsynced);
            }
        }
    }
    return binaryFromChild(program, wanted);
}

}  // namespace hone::opencl
