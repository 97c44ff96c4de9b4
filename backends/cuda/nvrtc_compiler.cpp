#include "backends/cuda/nvrtc_compiler.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include <algorithm>

#include "backends/compile/hip_headers.h"
#include "backends/compile/runtime_compiler.h"
#include "backends/cuda/cubin.h"
#include "backends/toolkits.h"

namespace hone::cuda {
namespace {

constexpr int oldestNvrtc = 12;
constexpr std::string_view namePrefix = "NVRTC ";
/// Below the home folder.
constexpr std::string_view pipTarget = ".local/lib/hone";

struct Nvrtc {
    Library library;
    HONE_FUNCTION(nvrtcVersion);

    [[nodiscard]] std::pair<int, int> version() const {
        std::pair<int, int> numbers;
        nvrtcVersion(&numbers.first, &numbers.second);
        return numbers;
    }
};

Nvrtc loadNvrtc(int newestMajor) {
    for (int major = std::min(newestMajor, newestNvrtc); major >= oldestNvrtc; --major) {
        if (const auto library = openToolkitLibrary(fmt::format("libnvrtc.so.{}", major)))
            return {*library};
    }
    throw Error(fmt::format(
        "CUDA: found no NVRTC for this driver, which runs CUDA {} and older (Hone needs 12 or 13). "
        "Install that CUDA toolkit, or point CUDA_HOME at it. Without root: pip install --target "
        "~/{} 'cuda-toolkit[nvrtc,cudart,cccl,cupti]=={}.*'",
        newestMajor, pipTarget, std::clamp(newestMajor, oldestNvrtc, newestNvrtc)));
}

class NvrtcCompiler final : public Compiler {
public:
    explicit NvrtcCompiler(const DeviceInfo& device)
        : m_api(loadNvrtc(majorVersionOf(device))),
          m_compiler(m_api.library, "nvrtc", "CUBIN", "PTX"),
          m_target(device.target) {
        const auto [major, minor] = m_api.version();
        // NVRTC opens this by its bare name, which fails outside the loader's search path.
        const std::filesystem::path lib = m_api.library.path().parent_path();
        Library::open(lib / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor));
        // Hone has its own cache, and NVRTC's would start the driver in every worker.
        if (m_api.version() >= std::pair(12, 9)) m_ownOptions.emplace_back("--no-cache");
        std::vector<std::filesystem::path> roots = toolkitFolders();
        roots.insert(roots.begin(), lib.parent_path());
        for (const std::filesystem::path& root : roots) {
            if (!exists(root / "include/cuda_fp16.h")) continue;
            m_ownOptions.push_back("-I" + (root / "include").string());
            m_ownOptions.push_back("-I" + (root / "include/cccl").string());
            break;
        }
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
    Nvrtc m_api;
    RuntimeCompiler m_compiler;
    std::string m_target;
    std::vector<std::string> m_ownOptions;
};

}  // namespace

std::vector<std::filesystem::path> toolkitFolders() {
    std::vector<std::filesystem::path> folders;
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
        if (const char* folder = std::getenv(variable)) folders.emplace_back(folder);
    }
    folders.insert(folders.end(), {ownToolkit("cuda"), "/usr/local/cuda", "/opt/cuda"});
    if (const char* home = std::getenv("HOME")) {
        // CUDA 13's packages for pip share one folder, and those of 12 have one each.
        for (const char* part : {"cu13", "cuda_nvrtc", "cuda_runtime", "cuda_cupti"})
            folders.push_back(std::filesystem::path(home) / pipTarget / "nvidia" / part);
    }
    return folders;
}

std::optional<Library> openToolkitLibrary(const std::string& file) {
    for (const std::filesystem::path& folder : toolkitFolders()) {
        for (const char* lib : {"lib64", "lib", "extras/CUPTI/lib64"}) {
            if (const auto library = Library::open(folder / lib / file)) return library;
        }
    }
    return Library::open(file);
}

int majorVersionOf(const DeviceInfo& device) {
    return std::stoi(device.compiler.substr(namePrefix.size()));
}

std::vector<std::string> optionsFor(const Build& build, const std::string& target) {
    std::vector<std::string> options{"--ptxas-options=-v"};
    // HIPRTC needs no #include either.
    if (build.language == Language::Hip) options.emplace_back("--pre-include=hip/hip_runtime.h");
    options.insert(options.end(), build.options.begin(), build.options.end());
    if (!hasOption(build.options, {"-arch", "--gpu-architecture", "-gencode", "--generate-code"}))
        options.push_back("--gpu-architecture=" + target);
    return options;
}

std::string nvrtcName(int newestMajor) {
    const Nvrtc api = loadNvrtc(newestMajor);
    // NVRTC doesn't tell its patch level, so its size stands in for it.
    return fmt::format("{}{}.{} (build {:x})", namePrefix, api.version().first,
                       api.version().second, file_size(api.library.path()));
}

std::unique_ptr<Compiler> makeNvrtcCompiler(const DeviceInfo& device) {
    return std::make_unique<NvrtcCompiler>(device);
}

}  // namespace hone::cuda
