#include "backends/cuda/nvrtc_compiler.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include <algorithm>

#include "backends/cuda/cubin.h"
#include "backends/library.h"
#include "core/compile/batch.h"

namespace hone::cuda {
namespace {

constexpr int oldestNvrtc = 12;
constexpr std::string_view namePrefix = "NVRTC ";

std::vector<std::filesystem::path> toolkitFolders() {
    std::vector<std::filesystem::path> folders;
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
        if (const char* folder = std::getenv(variable)) folders.emplace_back(folder);
    }
    folders.insert(folders.end(), {HONE_CUDA_ROOT, "/usr/local/cuda"});
    return folders;
}

struct Nvrtc {
    Library library;
    HONE_FUNCTION(nvrtcVersion);
    HONE_FUNCTION(nvrtcGetErrorString);
    HONE_FUNCTION(nvrtcCreateProgram);
    HONE_FUNCTION(nvrtcDestroyProgram);
    HONE_FUNCTION(nvrtcAddNameExpression);
    HONE_FUNCTION(nvrtcCompileProgram);
    HONE_FUNCTION(nvrtcGetLoweredName);
    HONE_FUNCTION(nvrtcGetProgramLogSize);
    HONE_FUNCTION(nvrtcGetProgramLog);
    HONE_FUNCTION(nvrtcGetCUBINSize);
    HONE_FUNCTION(nvrtcGetCUBIN);
    HONE_FUNCTION(nvrtcGetPTXSize);
    HONE_FUNCTION(nvrtcGetPTX);

    [[nodiscard]] std::pair<int, int> version() const {
        std::pair<int, int> numbers;
        nvrtcVersion(&numbers.first, &numbers.second);
        return numbers;
    }
};

Nvrtc loadNvrtc(int newestMajor) {
    for (int major = std::min(newestMajor, newestNvrtc); major >= oldestNvrtc; --major) {
        const std::string file = fmt::format("libnvrtc.so.{}", major);
        for (const std::filesystem::path& folder : toolkitFolders()) {
            for (const char* lib : {"lib64", "lib"}) {
                if (const auto library = Library::open(folder / lib / file)) return {*library};
            }
        }
        if (const auto library = Library::open(file)) return {*library};
    }
    throw Error(fmt::format(
        "CUDA: found no NVRTC for this driver, which runs CUDA {} and older (Hone needs 12 or 13). "
        "Install that CUDA toolkit, or point CUDA_HOME at it.",
        newestMajor));
}

class NvrtcCompiler final : public Compiler {
public:
    explicit NvrtcCompiler(const DeviceInfo& device)
        : m_api(loadNvrtc(std::stoi(device.compiler.substr(namePrefix.size())))),
          m_target(device.target) {
        const auto [major, minor] = m_api.version();
        // NVRTC opens this by its bare name, which fails outside the loader's search path.
        const std::filesystem::path lib = m_api.library.path().parent_path();
        Library::open(lib / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor));
        // Hone has its own cache, and NVRTC's would start the driver in every worker.
        if (m_api.version() >= std::pair(12, 9)) m_ownOptions.emplace_back("--no-cache");
        m_ownOptions.emplace_back("--ptxas-options=-v");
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
        const bool batched = builds.size() > 1;
        const Build& first = builds.front();
        std::string text = batched ? batchProgram(builds) : first.prelude() + *first.source;
        std::vector<std::string> names;
        for (const Build& build : builds)
            names.push_back(scopeOf(names.size(), batched) + build.entries.front().name);
        // A name with C linkage doesn't spell its parameters, but a template over its type does.
        const bool probe = !batched && first.source->find("\"C\"") != std::string::npos;
        if (probe) {
            text += "\n\ntemplate <class HoneType> __global__ void hone_signature() {}\n";
            names.push_back(
                fmt::format("hone_signature<decltype({})>", first.entries.front().name));
        }

        nvrtcProgram program = nullptr;
        m_api.nvrtcCreateProgram(&program, text.c_str(), "parameters", 0, nullptr, nullptr);
        const std::unique_ptr<nvrtcProgram, decltype(m_api.nvrtcDestroyProgram)> owner(
            &program, m_api.nvrtcDestroyProgram);
        for (const std::string& name : names) m_api.nvrtcAddNameExpression(program, name.c_str());
        const nvrtcResult result = run(program, first.options);
        const std::string log =
            fetchText(program, m_api.nvrtcGetProgramLogSize, m_api.nvrtcGetProgramLog);
        const auto image = std::make_shared<const std::string>(
            result == NVRTC_SUCCESS ? fetch(program, m_api.nvrtcGetCUBINSize, m_api.nvrtcGetCUBIN)
                                    : "");

        Built common{.log = withoutResourceLines(log)};
        if (image->empty()) {
            common.status = Status::CompileError;
            if (result == NVRTC_SUCCESS) common.log = "error: these options yield no machine code";
            if (common.log.empty()) common.log = m_api.nvrtcGetErrorString(result);
            return {builds.size(), common};
        }
        if (batched) common.log.clear();  // its warnings cannot be told apart
        if (first.wantAssembly)
            common.assembly = fetchText(program, m_api.nvrtcGetPTXSize, m_api.nvrtcGetPTX);
        std::vector<Built> results(builds.size(), common);
        const Hash imageHash = hashBytes(*image);
        for (std::size_t at = 0; at < builds.size(); ++at) {
            const std::string entry = lowered(program, names[at]);
            results[at].binary = {
                image,
                imageHash,
                {{entry, signatureOf(probe ? lowered(program, names.back()) : entry),
                  resourcesOf(log, entry)}},
                symbolsOf(*image, scopeOf(at, batched)),
                batched};
        }
        return results;
    }

private:
    static std::string scopeOf(std::size_t position, bool batched) {
        return batched ? batchNamespace(position) + "::" : "";
    }

    nvrtcResult run(nvrtcProgram program, const std::vector<std::string>& userOptions) const {
        std::vector<std::string> options = m_ownOptions;
        options.insert(options.end(), userOptions.begin(), userOptions.end());
        if (std::ranges::none_of(userOptions, [](const std::string& option) {
                return option.starts_with("-arch") || option.starts_with("--gpu-architecture");
            })) {
            options.push_back("--gpu-architecture=" + m_target);
        }
        std::vector<const char*> pointers;
        pointers.reserve(options.size());
        for (const std::string& option : options) pointers.push_back(option.c_str());
        return m_api.nvrtcCompileProgram(program, static_cast<int>(pointers.size()),
                                         pointers.data());
    }

    using GetSize = decltype(&::nvrtcGetPTXSize);
    using GetBytes = decltype(&::nvrtcGetPTX);

    static std::string fetch(nvrtcProgram program, GetSize getSize, GetBytes getBytes) {
        std::size_t size = 0;
        getSize(program, &size);
        std::string bytes(size, '\0');
        if (size > 0) getBytes(program, bytes.data());
        return bytes;
    }

    static std::string fetchText(nvrtcProgram program, GetSize getSize, GetBytes getBytes) {
        std::string text = fetch(program, getSize, getBytes);
        return text.substr(0, text.find('\0'));
    }

    std::string lowered(nvrtcProgram program, const std::string& name) const {
        const char* text = "";
        m_api.nvrtcGetLoweredName(program, name.c_str(), &text);
        return text;
    }

    Nvrtc m_api;
    std::string m_target;
    std::vector<std::string> m_ownOptions;
};

}  // namespace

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
