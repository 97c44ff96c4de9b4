#pragma once

#include "core/measure/workspace.h"

namespace hone {

/// Compares buffers on the device, so that only a verdict travels to the host.
class Scanner {
public:
    explicit Scanner(Device& device);

    /// What one buffer must hold. Its guards must always be intact.
    struct Demand {
        const BoundArgument* argument = nullptr;
        Buffer* buffer = nullptr;
        /// Without them, an input must be unchanged and an output may hold anything.
        const Bounds* bounds = nullptr;
    };

    /// A sentence on the first element that fails a demand, if any does.
    std::optional<std::string> firstViolation(std::span<const Demand> demands,
                                              const Binary& helpers);

private:
    /// Elements, counted from the start of the front guard.
    struct Stretch {
        const Demand* demand;
        std::uint64_t first;
        std::uint32_t count;
        bool bounded;
    };

    static std::vector<Stretch> stretchesOf(std::span<const Demand> demands);
    void enqueue(const Stretch& stretch, std::uint32_t slot, const Binary& helpers);
    std::string describe(const Stretch& stretch, std::uint64_t element);

    Device& m_device;
    std::unique_ptr<DeviceMemory> m_report;
};

}  // namespace hone
