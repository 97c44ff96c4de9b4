#include <fmt/core.h>

#include <cstdlib>
#include <future>
#include <map>

#include "backends/backends.h"
#include "backends/cuda/driver.h"
#include "backends/cuda/nvrtc_compiler.h"
#include "backends/cuda/toolkit.h"
#include "backends/gpu/device.h"

namespace hone::cuda {

std::string Driver::explain(CUresult result) const {
    const char* text = nullptr;
    cuGetErrorString(result, &text);
    return text != nullptr ? text : fmt::format("CUDA error {}", static_cast<int>(result));
}

void Driver::throwIfMachineFailed(CUresult result) const {
    switch (result) {
    case CUDA_ERROR_ECC_UNCORRECTABLE:
    case CUDA_ERROR_NVLINK_UNCORRECTABLE:
    case CUDA_ERROR_MPS_RPC_FAILURE:
    case CUDA_ERROR_MPS_CLIENT_TERMINATED:
        throw Error("the GPU failed, through no fault of the kernel: " + explain(result));
    default:
        return;
    }
}

const Driver& loadedDriver() {
    static const Driver driver = [] {
        // A launch that waits would hold the host while the timer's gate waits for the host.
        unsetenv("CUDA_LAUNCH_BLOCKING");
        const std::optional<Library> library = Library::open("libcuda.so.1");
        if (!library) {
            throw Error("CUDA: libcuda.so.1 was not found. It comes with NVIDIA's GPU driver.");
        }
        return Driver{*library};
    }();
    return driver;
}

namespace {

DeviceInfo describeDevice(const Driver& driver, int ordinal) {
    CUdevice device = 0;
    driver.check<Error>(driver.cuDeviceGet(&device, ordinal));
    const auto get = [&](CUdevice_attribute attribute) {
        int value = 0;
        driver.check<Error>(driver.cuDeviceGetAttribute(&value, attribute, device));
        return static_cast<std::uint32_t>(value);
    };
    std::array<char, 256> name{};
    driver.check<Error>(driver.cuDeviceGetName(name.data(), name.size(), device));
    std::size_t memory = 0;
    driver.check<Error>(driver.cuDeviceTotalMem(&memory, device));
    const std::string pciAddress =
        fmt::format("{:04x}:{:02x}:{:02x}.0", get(CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID),
                    get(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID), get(CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID));
    return {
        .id = fmt::format("cuda:{}", ordinal),
        .name = name.data(),
        .api = Api::Cuda,
        .target = fmt::format("sm_{}{}", get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                              get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)),
        .hardware = "pci-" + pciAddress,
        .pciAddress = pciAddress,
        .memoryBytes = memory,
        .largestBufferBytes = memory,
        .cacheBytes = get(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
        // The clock is in kHz and the bus in bits, with two transfers a cycle.
        .peakBytesPerSecond = 2e3 * get(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) *
                              get(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8,
        .clockMhz = get(CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1e3,
        .maxBlockSize = get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        .maxBlock = {get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                     get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                     get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)},
        .maxGrid = {get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                    get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                    get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)},
        .maxSharedBytes = get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
        .multiprocessors = get(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        .multiprocessor = {get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
                           get(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
                           get(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
                           get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
                           get(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK),
                           get(CU_DEVICE_ATTRIBUTE_WARP_SIZE)},
    };
}

/// From NVIDIA's table of compute capabilities. Occupancy stays unknown for the others.
MultiprocessorLimits limitsOfTarget(std::string target) {
    const auto limits = [](std::uint32_t threads, std::uint32_t blocks, std::uint32_t sharedKiB) {
        return MultiprocessorLimits{threads, blocks, 65536, sharedKiB * 1024, 1024, 32};
    };
    static const std::map<std::string, MultiprocessorLimits> table{
        {"sm_80", limits(2048, 32, 164)},  {"sm_86", limits(1536, 16, 100)},
        {"sm_87", limits(1536, 16, 164)},  {"sm_89", limits(1536, 24, 100)},
        {"sm_90", limits(2048, 32, 228)},  {"sm_100", limits(2048, 32, 228)},
        {"sm_103", limits(2048, 32, 228)}, {"sm_120", limits(1536, 24, 100)},
        {"sm_121", limits(1536, 24, 100)}};
    if (target.ends_with('a') || target.ends_with('f')) target.pop_back();
    return table.contains(target) ? table.at(target) : MultiprocessorLimits{};
}

class CudaBackend final : public Backend {
public:
    [[nodiscard]] Api api() const override { return Api::Cuda; }

    std::vector<DeviceInfo> devices() override {
        const Driver& driver = loadedDriver();
        int version = 0;
        driver.cuDriverGetVersion(&version);
        // A driver cannot load the code of a later major version.
        const int major = version / 1000;
        const auto preloading = std::async(std::launch::async, [=] { findNvrtc(major); });
        std::vector<DeviceInfo> found;
        try {
            int count = 0;
            driver.check<Error>(driver.cuInit(0));
            driver.check<Error>(driver.cuDeviceGetCount(&count));
            for (int ordinal = 0; ordinal < count; ++ordinal) {
                found.push_back(describeDevice(driver, ordinal));
            }
        } catch (const Error& error) {
            throw Error(fmt::format("CUDA: the driver says: {}.", error.what()));
        }
        for (DeviceInfo& device : found) {
            device.compiler = findNvrtc(major, device.target).name();
            device.driver = fmt::format("CUDA {}.{} ({})", major, version % 1000 / 10,
                                        driver.library.path().filename().string());
        }
        return found;
    }

    std::optional<DeviceInfo> target(const std::string& name) override {
        const std::string target = name.empty() ? "sm_90" : name;
        if (!target.starts_with("sm_")) return {};
        return DeviceInfo{.id = target,
                          .name = target,
                          .compiler = findNvrtc(newestNvrtc, target).name(),
                          .target = target,
                          .multiprocessor = limitsOfTarget(target)};
    }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        const Driver& driver = loadedDriver();
        try {
            driver.check<Error>(driver.cuInit(0));
            return gpu::makeDevice(openRuntime(driver, gpu::ordinalOf(device)));
        } catch (const Error& error) {
            throw Error(fmt::format("{} cannot be opened: {}", device.id, error.what()));
        }
    }

    std::unique_ptr<Compiler> compiler(const DeviceInfo& device) override {
        return makeNvrtcCompiler(device);
    }
};

}  // namespace
}  // namespace hone::cuda

std::unique_ptr<hone::Backend> hone::makeCudaBackend() {
    return std::make_unique<cuda::CudaBackend>();
}
