#include "backends/offline/offline_compiler.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <set>

#include "backends/cuda/toolkit.h"
#include "backends/environment.h"
#include "backends/offline/rejection.h"
#include "backends/offline/vendors.h"
#include "core/base/toolkits.h"
#include "core/compile/host_code.h"

namespace hone {
namespace {

struct Vendor {
    const char* program;
    const char* runtime;
    /// The start of the environment's variables that change its code.
    const char* settings;
    const char* remedy;
    Compiled (*run)(const Invocation&, const TranslationUnit&, const std::string& target);
};

const Vendor* vendorOf(Api api) {
    static const Vendor nvidia{
        "nvcc", "NVRTC", "NVCC_",
        "Install the CUDA toolkit of NVRTC's version, or point CUDA_HOME at it.", runNvcc};
    static const Vendor amd{"hipcc", "HIPRTC", "HIPCC_",
                            "Install ROCm's hipcc, or point ROCM_PATH at it.", runHipcc};
    return api == Api::Cuda ? &nvidia : api == Api::Hip ? &amd : nullptr;
}

/// Empty where it isn't installed.
std::filesystem::path locate(const Vendor& vendor, const DeviceInfo& device) {
    if (device.api != Api::Cuda) return findToolkitProgram(vendor.program, rocmFolders());
    // A driver cannot load the code of a later major version.
    std::filesystem::path found = findToolkitProgram(vendor.program, cuda::toolkitsFor(device));
    if (!found.empty() && !cuda::suits(canonical(found).parent_path().parent_path(), device))
        found.clear();
    return found;
}

std::vector<Built> refusal(std::span<const Build> builds, const std::string& cause) {
    return {builds.size(), {.status = Status::CompileError, .log = "error: " + cause}};
}

/// Empty where one of them has no such source.
std::vector<Build> withoutHostCode(std::span<const Build> builds, bool hostHeaders) {
    std::vector<Build> stripped(builds.begin(), builds.end());
    for (Build& build : stripped) {
        // These make device code of every function.
        if (hasOption(build.options, {"-default-device", "--device-as-default"})) return {};
        const std::optional<DeviceSource> source = deviceSourceOf(build);
        if (!source || (!hostHeaders && !source->withoutHostHeaders)) return {};
        build.source = std::make_shared<const std::string>(
            hostHeaders ? source->withHostHeaders : *source->withoutHostHeaders);
    }
    return stripped;
}

/// Any error before the assembler's may be for want of what was left out.
bool holdsForWholeSource(const Built& stripped) {
    return stripped.status != Status::CompileError ||
           firstError(stripped.log).starts_with("ptxas error");
}

bool mayHaveOtherKernels(const Build& build) {
    std::size_t kernels = 0;
    for (std::size_t at = 0; (at = build.source->find("__global__", at)) != std::string::npos; ++at)
        ++kernels;
    return kernels > build.entries.size();
}

std::vector<Built> noted(std::vector<Built> results, const std::string& note) {
    for (Built& built : results) built.note = note;
    return results;
}

class SwitchingCompiler final : public Compiler {
public:
    SwitchingCompiler(std::unique_ptr<Compiler> runtime, const DeviceInfo& device)
        : m_runtime(std::move(runtime)),
          m_device(device),
          m_vendor(*vendorOf(device.api)),
          m_program(locate(m_vendor, device)) {}

    std::vector<Built> compile(std::span<const Build> builds) override {
        const Build& first = builds.front();
        if (first.toolchain == Toolchain::Nvcc && m_device.api == Api::Hip)
            return refusal(builds, "the project asks for nvcc, which cannot compile for AMD");
        if (first.toolchain != Toolchain::Default) return compileOffline(builds);

        const std::string program = hashBytes(*first.source).hex() + join(first.options, "\n");
        if (m_accepted.contains(program)) {
            if (auto results = compileWithoutOtherKernels(builds)) return std::move(*results);
        }
        if (!m_rejections.contains(program)) {
            std::vector<Built> results = m_runtime->compile(builds);
            const Built& result = results.front();
            if (result.status == Status::Ok) m_accepted.insert(program);
            // A batch may have failed for being one, and its builds come back singly.
            if (result.status != Status::CompileError || builds.size() > 1 ||
                !needsOfflineCompiler(result.log)) {
                return results;
            }
            m_rejections[program] = result.log;
        }
        std::string rejection = m_rejections[program];
        if (const std::vector<Build> stripped = withoutHostCode(builds, false); !stripped.empty()) {
            std::vector<Built> results = m_runtime->compile(stripped);
            rejection = results.front().log;
            if (builds.size() > 1 || holdsForWholeSource(results.front())) {
                return noted(
                    std::move(results),
                    fmt::format("{} compiles this source without its host code and headers.",
                                m_vendor.runtime));
            }
        }
        if (m_program.empty()) {
            return refusal(builds, fmt::format("{} cannot compile this source, and {}\n{}",
                                               m_vendor.runtime, absence(), rejection));
        }
        return noted(compileOffline(builds),
                     fmt::format("{} cannot compile this source, so {} does, which is slower.",
                                 m_vendor.runtime, m_vendor.program));
    }

private:
    std::optional<std::vector<Built>> compileWithoutOtherKernels(std::span<const Build> builds) {
        const Build& first = builds.front();
        if (first.alone || first.retried || !mayHaveOtherKernels(first)) return {};
        const std::vector<Build> stripped = withoutHostCode(builds, true);
        if (stripped.empty()) return {};
        std::vector<Built> results = m_runtime->compile(stripped);
        if (!holdsForWholeSource(results.front())) return {};
        for (Built& built : results) built.binary.byShortcut = true;
        return results;
    }

    [[nodiscard]] std::string absence() const {
        return fmt::format("{} was not found. {}", m_vendor.program, m_vendor.remedy);
    }

    [[nodiscard]] std::vector<Built> compileOffline(std::span<const Build> builds) const {
        if (m_program.empty()) return refusal(builds, absence());
        std::vector<Built> results = runOffline(builds);
        // nvcc lacks HIP's host API.
        if (results.front().status != Status::CompileError || m_device.api != Api::Cuda ||
            builds.front().language != Language::Hip) {
            return results;
        }
        const std::vector<Build> stripped = withoutHostCode(builds, true);
        return stripped.empty() ? results : runOffline(stripped);
    }

    [[nodiscard]] std::vector<Built> runOffline(std::span<const Build> builds) const {
        try {
            const TranslationUnit unit(builds);
            return unit.results(m_vendor.run(Invocation(m_program), unit, m_device.target));
        } catch (const InputError& error) {
            return refusal(builds, error.what());
        } catch (const Error& error) {
            return {builds.size(), {.status = Status::Crash, .log = error.what()}};
        }
    }

    std::unique_ptr<Compiler> m_runtime;
    DeviceInfo m_device;
    const Vendor& m_vendor;
    std::filesystem::path m_program;
    /// The sources, with their options, that the run-time compiler cannot take whole, and its logs.
    std::map<std::string, std::string> m_rejections;
    /// Those that it has taken whole, so that leaving a part out hides no plain error.
    std::set<std::string> m_accepted;
};

}  // namespace

std::unique_ptr<Compiler> withOfflineCompiler(std::unique_ptr<Compiler> runtime,
                                              const DeviceInfo& device) {
    if (vendorOf(device.api) == nullptr) return runtime;
    return std::make_unique<SwitchingCompiler>(std::move(runtime), device);
}

std::string offlineCompilerName(const DeviceInfo& device) {
    const Vendor* vendor = vendorOf(device.api);
    struct stat file {};
    if (vendor == nullptr || stat(locate(*vendor, device).c_str(), &file) != 0) return "";
    return fmt::format("{} (build {:x}-{:x})", vendor->program, file.st_size, file.st_mtime) +
           describeEnvironment({vendor->settings});
}

}  // namespace hone
