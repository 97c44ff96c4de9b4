#pragma once

#include "core/measure/device.h"

namespace hone::cupti {

/// A flush by writing leaves the L2 cache full of dirty lines, and the kernel that evicts them
/// would be charged with their bytes. Reading other memory replaces them with clean ones.
class CacheCleaner {
public:
    /// Throws ProbeRefused where the device has no room.
    CacheCleaner(Device& device, const DeviceInfo& info);

    void enqueue();

private:
    Device& m_device;
    std::uint64_t m_bytes;
    std::unique_ptr<DeviceMemory> m_memory;
    Binary m_binary;
};

}  // namespace hone::cupti
