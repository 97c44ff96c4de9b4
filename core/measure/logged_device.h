#pragma once

#include "core/base/stopwatch.h"
#include "core/measure/device.h"

namespace hone {

/// Passes everything on to a device, and notes its copies and timed launches for a run's timeline.
class LoggedDevice final : public Device {
public:
    explicit LoggedDevice(Device& device) : m_device(device) {}

    /// Those since the last call, with times counted back from now.
    std::vector<Operation> takeOperations();
    /// Notes launches that were made one by one since `watch` started, and have ended.
    void addBurst(std::span<const Call> calls, std::uint64_t launches, const Stopwatch& watch,
                  double busySeconds);

    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement placement) override {
        return m_device.allocate(bytes, placement);
    }
    void write(DeviceMemory& to, const void* from, std::size_t bytes) override;
    void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) override;
    void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) override {
        m_device.copy(from, to, bytes);
    }
    void fill(DeviceMemory& memory, std::size_t bytes) override { m_device.fill(memory, bytes); }
    void setSymbol(const Binary& binary, const Symbol& symbol, std::string_view bytes) override {
        m_device.setSymbol(binary, symbol, bytes);
    }
    void launch(const Call& call) override { m_device.launch(call); }
    void finish() override { m_device.finish(); }
    std::vector<Sample> time(std::span<const Call> calls, unsigned count, const Binary& helpers,
                             const std::function<void()>& prepare) override;
    std::function<void()> makeGraph(std::span<const Call> calls) override {
        return m_device.makeGraph(calls);
    }

    /// What the next bursts call each of a binary's functions.
    void nameFunctions(const Binary& binary, std::span<const Entry> entries);

private:
    void add(Operation operation, const Stopwatch& watch);

    Device& m_device;
    Stopwatch m_clock;
    std::vector<Operation> m_operations;
    std::map<const Binary*, std::span<const Entry>> m_entries;
};

}  // namespace hone
