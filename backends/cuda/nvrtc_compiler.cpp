#include "backends/cuda/nvrtc_compiler.h"

#include <fmt/format.h>

#include "backends/compile/hip_headers.h"
#include "backends/compile/runtime_compiler.h"
#include "backends/cuda/cubin.h"
#include "backends/cuda/toolkit.h"

namespace hone::cuda {
namespace {

class NvrtcCompiler final : public Compiler {
public:
    NvrtcCompiler(const Nvrtc& nvrtc, const DeviceInfo& device)
        : m_compiler(nvrtc.library, "nvrtc", "CUBIN", "PTX"), m_target(device.target) {
        // NVRTC opens this by its bare name, which fails outside the loader's search path.
        Library::open(nvrtc.library.path().parent_path() /
                      fmt::format("libnvrtc-builtins.so.{}.{}", nvrtc.major, nvrtc.minor));
        // Hone has its own cache, and NVRTC's would start the driver in every worker.
        if (std::pair(nvrtc.major, nvrtc.minor) >= std::pair(12, 9))
            m_ownOptions.emplace_back("--no-cache");
        for (const std::filesystem::path& folder : headersFor(nvrtc, device))
            m_ownOptions.push_back("-I" + folder.string());
    }

    std::vector<Built> compile(std::span<const Build> builds) override {
        const TranslationUnit unit(builds);
        const Build& first = builds.front();
        std::vector<std::string> options = m_ownOptions;
        for (std::string& option : optionsFor(first, m_target))
            options.push_back(std::move(option));
        Compiled compiled = m_compiler.compile(unit, options, headersOnCuda(first.language));
        readCubin(compiled);
        return unit.results(std::move(compiled));
    }

private:
    RuntimeCompiler m_compiler;
    std::string m_target;
    std::vector<std::string> m_ownOptions;
};

}  // namespace

std::vector<std::string> optionsFor(const Build& build, const std::string& target) {
    std::vector<std::string> options{"--ptxas-options=-v"};
    // HIPRTC needs no #include either.
    if (build.language == Language::Hip) options.emplace_back("--pre-include=hip/hip_runtime.h");
    options.insert(options.end(), build.options.begin(), build.options.end());
    if (!hasOption(build.options, {"-arch", "--gpu-architecture", "-gencode", "--generate-code"}))
        options.push_back("--gpu-architecture=" + target);
    return options;
}

std::unique_ptr<Compiler> makeNvrtcCompiler(const DeviceInfo& device) {
    const Nvrtc nvrtc = findNvrtc(majorVersionOf(device), device.target);
    if (!nvrtc.knows(device.target)) {
        throw InputError(fmt::format(
            "NVRTC {}.{} cannot compile for {}, only for sm_{}. Point CUDA_HOME at a toolkit that "
            "can: CUDA 12 for GPUs before sm_75, and the newest for new ones",
            nvrtc.major, nvrtc.minor, device.target, fmt::join(nvrtc.architectures, ", sm_")));
    }
    return std::make_unique<NvrtcCompiler>(nvrtc, device);
}

}  // namespace hone::cuda
