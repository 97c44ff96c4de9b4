#include <fmt/core.h>

#include <future>

#include "backends/backends.h"
#include "backends/cuda/driver.h"
#include "backends/cuda/nvrtc_compiler.h"
#include "backends/gpu/device.h"

namespace hone::cuda {

const Driver& loadedDriver() {
    static const Driver driver = [] {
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
MultiprocessorLimits limitsOfTarget(const std::string& target) {
    const auto limits = [](std::uint32_t threads, std::uint32_t blocks, std::uint32_t sharedKiB) {
        return MultiprocessorLimits{threads, blocks, 65536, sharedKiB * 1024, 1024, 32};
    };
    if (target == "sm_80") return limits(2048, 32, 164);
    if (target == "sm_86") return limits(1536, 16, 100);
    if (target == "sm_89") return limits(1536, 24, 100);
    if (target.starts_with("sm_90") || target.starts_with("sm_100")) return limits(2048, 32, 228);
    return {};
}

class CudaBackend final : public Backend {
public:
    [[nodiscard]] Api api() const override { return Api::Cuda; }

    std::vector<DeviceInfo> devices() override {
        const Driver& driver = loadedDriver();
        int version = 0;
        driver.cuDriverGetVersion(&version);
        // A driver cannot load the code of a later major version.
        auto compiler = std::async(std::launch::async, nvrtcName, version / 1000);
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
        const std::string name = compiler.get();
        for (DeviceInfo& device : found) {
            device.compiler = name;
            device.driver = fmt::format("CUDA {}.{} ({})", version / 1000, version % 1000 / 10,
                                        driver.library.path().filename().string());
        }
        return found;
    }

    std::optional<DeviceInfo> target(const std::string& name) override {
        const std::string target = name.empty() ? "sm_90" : name;
        if (!target.starts_with("sm_")) return {};
        return DeviceInfo{.id = target,
                          .name = target,
                          .compiler = nvrtcName(newestNvrtc),
                          .target = target,
                          .multiprocessor = limitsOfTarget(target)};
    }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        loadedDriver().check<Error>(loadedDriver().cuInit(0));
        return gpu::makeDevice(openRuntime(loadedDriver(), gpu::ordinalOf(device)));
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
