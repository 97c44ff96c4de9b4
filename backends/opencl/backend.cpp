#include "backends/opencl/api.h"

#include <fmt/core.h>

#include "backends/backends.h"
#include "backends/environment.h"

namespace hone::opencl {
namespace {

std::vector<cl_device_id> allDevices() {
    constexpr cl_uint most = 64;
    std::array<cl_platform_id, most> platforms{};
    cl_uint platformCount = 0;
    api().clGetPlatformIDs(most, platforms.data(), &platformCount);
    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : std::span(platforms).first(std::min(platformCount, most))) {
        std::array<cl_device_id, most> found{};
        cl_uint count = 0;
        api().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most, found.data(), &count);
        devices.insert(devices.end(), found.begin(), found.begin() + std::min(count, most));
    }
    return devices;
}

DeviceInfo describeDevice(cl_device_id device, std::size_t position) {
    const auto text = [&](cl_device_info key) {
        return std::string(trimmed(info<std::string>(api().clGetDeviceInfo, device, key)));
    };
    // Narrower answers fill the low bytes.
    const auto number = [&](cl_device_info key) {
        return info<cl_ulong>(api().clGetDeviceInfo, device, key);
    };
    const bool isCpu = (number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
    std::string pciAddress;
    if (text(CL_DEVICE_EXTENSIONS).find("cl_khr_pci_bus_info") != std::string::npos) {
        constexpr cl_device_info busInfo = 0x410F;
        const auto [domain, bus, slot, function] =
            info<std::array<cl_uint, 4>>(api().clGetDeviceInfo, device, busInfo);
        pciAddress = fmt::format("{:04x}:{:02x}:{:02x}.{}", domain, bus, slot, function);
    }
    // GPU drivers report their first-level caches here, so assume a large last level.
    constexpr std::uint64_t gpuCacheBytes = 128 << 20;
    const auto units = static_cast<std::uint32_t>(number(CL_DEVICE_MAX_COMPUTE_UNITS));
    // A device may have more than three axes, and then refuses to answer into less room.
    const auto sizes = info<std::array<std::size_t, 32>>(api().clGetDeviceInfo, device,
                                                         CL_DEVICE_MAX_WORK_ITEM_SIZES);
    constexpr std::uint64_t anyGrid = std::uint64_t{1} << 32;
    return {
        .id = fmt::format("opencl:{}", position),
        .name = text(CL_DEVICE_NAME),
        .api = Api::OpenCl,
        .isCpu = isCpu,
        .driver = text(CL_DRIVER_VERSION) + (isCpu ? fmt::format(", {} cores", units) : ""),
        .compiler =
            info<std::string>(api().clGetPlatformInfo, platformOf(device), CL_PLATFORM_VERSION) +
            describeEnvironment({"POCL_EXTRA_BUILD_FLAGS", "POCL_WORK_GROUP_METHOD",
                                 "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_LINK_OPTIONS"}),
        .target = text(CL_DEVICE_NAME) + " " + text(CL_DRIVER_VERSION),
        .hardware = isCpu                ? "cpu"
                    : pciAddress.empty() ? fmt::format("opencl-{}", position)
                                         : "pci-" + pciAddress,
        .pciAddress = pciAddress,
        .memoryBytes = number(CL_DEVICE_GLOBAL_MEM_SIZE),
        .largestBufferBytes = number(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .cacheBytes = isCpu ? number(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE) : gpuCacheBytes,
        .maxBlockSize = number(CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .maxBlock = {sizes[0], sizes[1], sizes[2]},
        .maxGrid = {anyGrid, anyGrid, anyGrid},
        .maxSharedBytes = number(CL_DEVICE_LOCAL_MEM_SIZE),
        .multiprocessors = units,
    };
}

cl_device_id handleOf(const DeviceInfo& device) {
    return allDevices().at(std::stoul(device.id.substr(device.id.find(':') + 1)));
}

class OpenClBackend final : public Backend {
public:
    [[nodiscard]] Api api() const override { return Api::OpenCl; }

    std::vector<DeviceInfo> devices() override {
        std::vector<DeviceInfo> found;
        for (cl_device_id device : allDevices())
            found.push_back(describeDevice(device, found.size()));
        if (found.empty()) {
            throw Error(
                "OpenCL: no driver offers a device. Install your GPU's OpenCL driver, or "
                "PoCL for the CPU (Debian: pocl-opencl-icd).");
        }
        return found;
    }

    std::optional<DeviceInfo> target(const std::string& /*name*/) override { return {}; }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        return openDevice(handleOf(device));
    }

    std::unique_ptr<Compiler> compiler(const DeviceInfo& device) override {
        return makeCompiler(handleOf(device));
    }
};

}  // namespace
}  // namespace hone::opencl

std::unique_ptr<hone::Backend> hone::makeOpenClBackend() {
    return std::make_unique<opencl::OpenClBackend>();
}
