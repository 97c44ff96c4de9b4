#include <fmt/core.h>

#include "backends/backends.h"
#include "backends/gpu/device.h"
#include "backends/hip/driver.h"
#include "backends/hip/hiprtc_compiler.h"
#include "backends/hip/rocm.h"

namespace hone::hip {
namespace {

const Driver& loadedDriver() {
    static const Driver driver{openRocmLibrary("libamdhip64", "libamdhip64")};
    return driver;
}

/// HIP reports only L2. These families may have an Infinity Cache behind it, of at most this size.
std::uint64_t infinityCacheBytes(std::string_view target) {
    constexpr std::uint64_t mebibyte = 1 << 20;
    if (target.starts_with("gfx94") || target.starts_with("gfx95")) return 256 * mebibyte;
    const bool mayHaveOne =
        target.starts_with("gfx103") || target.starts_with("gfx11") || target.starts_with("gfx12");
    return mayHaveOne ? 128 * mebibyte : 0;
}

/// Leaves the peak bandwidth and the multiprocessor's limits unknown: what the memory's clock
/// counts depends on its kind, and Hone's model of occupancy is NVIDIA's.
DeviceInfo describeDevice(const Driver& driver, int ordinal) {
    using enum Attribute;
    const auto get = [&](Attribute attribute) { return driver.attribute(attribute, ordinal); };
    Properties properties{};
    driver.check<Error>(driver.hipGetDevicePropertiesR0600(&properties, ordinal));
    // Code that is compiled without the features after the name runs with any setting of them.
    const std::string_view architecture = properties.architecture.data();
    const std::string target(architecture.substr(0, architecture.find(':')));
    const std::string pciAddress =
        fmt::format("{:04x}:{:02x}:{:02x}.0", get(PciDomainID), get(PciBusId), get(PciDeviceId));
    return {
        .id = fmt::format("hip:{}", ordinal),
        .name = properties.name.front() != '\0' ? properties.name.data() : target,
        .api = Api::Hip,
        .target = target,
        .hardware = "pci-" + pciAddress,
        .pciAddress = pciAddress,
        .memoryBytes = properties.memoryBytes,
        .largestBufferBytes = properties.memoryBytes,
        .cacheBytes = std::max<std::uint64_t>(get(L2CacheSize), infinityCacheBytes(target)),
        .clockMhz = get(ClockRate) / 1e3,
        .maxBlockSize = get(MaxThreadsPerBlock),
        .maxBlock = {get(MaxBlockDimX), get(MaxBlockDimY), get(MaxBlockDimZ)},
        .maxGrid = {get(MaxGridDimX), get(MaxGridDimY), get(MaxGridDimZ)},
        .maxSharedBytes = get(MaxSharedMemoryPerBlock),
        .multiprocessors = get(MultiprocessorCount),
    };
}

std::vector<DeviceInfo> describeDevices(const Driver& driver) {
    int count = 0;
    // This starts the runtime, and unlike hipInit tells a machine without a GPU from a failure.
    const Result result = driver.hipGetDeviceCount(&count);
    if (result == Result::NoDevice || (result == Result::Success && count == 0)) {
        throw Error(
            "HIP: ROCm found no AMD GPU. One needs the amdgpu driver, and access to /dev/kfd (the "
            "group render).");
    }
    try {
        driver.check<Error>(result);
        std::vector<DeviceInfo> found(count);
        for (int ordinal = 0; ordinal < count; ++ordinal) {
            found[ordinal] = describeDevice(driver, ordinal);
        }
        return found;
    } catch (const Error& error) {
        throw Error(fmt::format("HIP: the runtime says: {}.", error.what()));
    }
}

class HipBackend final : public Backend {
public:
    [[nodiscard]] Api api() const override { return Api::Hip; }

    std::vector<DeviceInfo> devices() override {
        const Driver& driver = loadedDriver();
        std::vector<DeviceInfo> found = describeDevices(driver);
        int version = 0;
        driver.check<Error>(driver.hipRuntimeGetVersion(&version));
        const std::string compiler = hiprtcName();
        for (DeviceInfo& device : found) {
            device.compiler = compiler;
            device.driver = fmt::format("HIP {}.{}.{}", version / 10'000'000,
                                        version / 100'000 % 100, version % 100'000);
        }
        return found;
    }

    std::optional<DeviceInfo> target(const std::string& name) override {
        const std::string target = name.empty() ? "gfx942" : name;
        if (!target.starts_with("gfx")) return {};
        return DeviceInfo{.id = target,
                          .name = target,
                          .api = Api::Hip,
                          .compiler = hiprtcName(),
                          .target = target};
    }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        return gpu::makeDevice(openRuntime(loadedDriver(), gpu::ordinalOf(device)));
    }

    std::unique_ptr<Compiler> compiler(const DeviceInfo& device) override {
        return makeHiprtcCompiler(device);
    }
};

}  // namespace
}  // namespace hone::hip

std::unique_ptr<hone::Backend> hone::makeHipBackend() {
    return std::make_unique<hip::HipBackend>();
}
