#pragma once

#include "backends/gpu/runtime.h"

namespace hone::gpu {

class Memory final : public DeviceMemory {
public:
    explicit Memory(Allocation allocation) : m_allocation(std::move(allocation)) {}

    [[nodiscard]] char* hostAddress() const override { return m_allocation.host; }
    [[nodiscard]] Address address() const { return m_allocation.address; }

private:
    Allocation m_allocation;
};

inline Address addressOf(const DeviceMemory& memory) {
    return static_cast<const Memory&>(memory).address();
}

inline Address addressOf(const Pointer& pointer) {
    return addressOf(*pointer.memory) + (pointer.pastGuard ? guardBytes : 0);
}

}  // namespace hone::gpu
