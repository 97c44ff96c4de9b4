#include "backends/hip/hiprtc_compiler.h"

#include <fmt/core.h>

#include "backends/compile/runtime_compiler.h"
#include "backends/environment.h"
#include "backends/hip/code_object.h"
#include "backends/hip/rocm.h"

namespace hone::hip {
namespace {

constexpr std::string_view hiprtcFile = "libhiprtc.so.";

Library loadHiprtc() {
    // Newer ROCm would keep a second copy of each configuration in ~/.cache/comgr.
    setenv("AMD_COMGR_CACHE", "0", 0);
    return openRocmLibrary("libhiprtc", "HIPRTC");
}

class HiprtcCompiler final : public Compiler {
public:
    explicit HiprtcCompiler(const DeviceInfo& device)
        : m_compiler(loadHiprtc(), "hiprtc", "Code"), m_target(device.target) {
        // For the headers that aren't built in. Another ROCm's would clash with those that are.
        const std::filesystem::path headers = hiprtcFolder().parent_path() / "include";
        if (exists(headers / "hip")) m_includeOption = "-I" + headers.string();
    }

    std::vector<Built> compile(std::span<const Build> builds) override {
        const TranslationUnit unit(builds);
        std::vector<std::string> options = optionsFor(builds.front(), m_target);
        if (!m_includeOption.empty()) options.push_back(m_includeOption);
        Compiled compiled = m_compiler.compile(unit, options, headersOnHiprtc());
        readCodeObject(compiled, unit);
        return unit.results(std::move(compiled));
    }

private:
    RuntimeCompiler m_compiler;
    std::string m_target;
    std::string m_includeOption;
};

}  // namespace

std::string hiprtcName() {
    // hiprtcVersion() tells the version of the interface, and the file's name that of ROCm.
    const std::filesystem::path file = loadHiprtc().path();
    std::string version = file.filename();
    if (version.starts_with(hiprtcFile)) version.erase(0, hiprtcFile.size());
    return fmt::format(
        "HIPRTC {} (build {:x}){}", version, file_size(file),
        describeEnvironment({"HIPRTC_COMPILE_OPTIONS_APPEND", "HIPRTC_LINK_OPTIONS_APPEND",
                             "AMD_COMGR_DRIVER_OPTIONS_APPEND"}));
}

std::filesystem::path hiprtcFolder() {
    return loadHiprtc().path().parent_path();
}

std::vector<std::string> optionsFor(const Build& build, const std::string& target) {
    // As with NVRTC. Of two such options, the later counts.
    std::vector<std::string> options{"-std=c++17"};
    options.insert(options.end(), build.options.begin(), build.options.end());
    if (!hasOption(build.options, {"--offload-arch", "--gpu-architecture"}))
        options.push_back("--offload-arch=" + target);
    return options;
}

std::unique_ptr<Compiler> makeHiprtcCompiler(const DeviceInfo& device) {
    return std::make_unique<HiprtcCompiler>(device);
}

}  // namespace hone::hip
