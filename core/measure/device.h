#pragma once

#include <functional>

#include "core/measure/call.h"
#include "core/measure/device_info.h"

namespace hone {

/// The API refused a launch. The device is as it was.
class LaunchRefused : public Error {
    using Error::Error;
};

/// The device failed while running something, and its process must not go on.
class DeviceFault : public Error {
    using Error::Error;
};

/// The device, its driver or its permissions rule a measurement out. The device is as it was.
class ProbeRefused : public Error {
    using Error::Error;
};

struct Sample {
    double milliseconds = 0;
    /// The processor's clock just before it.
    double clockMhz = unknown;
};

/// Implemented by each backend. It runs in a device worker. Work is done in order; read(),
/// finish() and time() wait for it.
class Device {
public:
    virtual ~Device() = default;

    /// Null where the device has no room.
    virtual std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement placement) = 0;
    virtual void write(DeviceMemory& to, const void* from, std::size_t bytes) = 0;
    virtual void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) = 0;
    virtual void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) = 0;
    /// Sets every bit; `bytes` is a multiple of 4.
    virtual void fill(DeviceMemory& memory, std::size_t bytes) = 0;
    virtual void setSymbol(const Binary& binary, const Symbol& symbol, std::string_view bytes) = 0;
    virtual void launch(const Call& call) = 0;
    virtual void finish() = 0;
    /// Runs `calls` in order, `count` times, each after what `prepare` enqueues. A time is that
    /// from the start of the first kernel to the end of the last, without the host's cost of
    /// launching.
    virtual std::vector<Sample> time(std::span<const Call> calls, unsigned count,
                                     const Binary& helpers,
                                     const std::function<void()>& prepare) = 0;
    /// Gives a function that launches all of `calls` as one ready-made graph; an empty one where
    /// the API has no graphs. Nothing runs until it is called.
    virtual std::function<void()> makeGraph(std::span<const Call> /*calls*/) { return {}; }
};

/// One vendor API. Its libraries load when it is first used.
class Backend {
public:
    virtual ~Backend() = default;

    [[nodiscard]] virtual Api api() const = 0;
    /// Throws Error, saying what is missing and how to get it, where there is none.
    virtual std::vector<DeviceInfo> devices() = 0;
    /// A stand-in that can be compiled for, if this backend knows the target. An empty name asks
    /// for a common one.
    virtual std::optional<DeviceInfo> target(const std::string& name) = 0;
    virtual std::unique_ptr<Device> open(const DeviceInfo& device) = 0;
    virtual std::unique_ptr<Compiler> compiler(const DeviceInfo& device) = 0;
};

}  // namespace hone
