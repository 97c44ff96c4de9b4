#pragma once

#include <functional>
#include <variant>

#include "core/compile/build.h"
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

/// Before and after the part of a buffer that users' kernels see. It suits any alignment rule.
inline constexpr std::size_t guardBytes = 4096;

class DeviceMemory {
public:
    virtual ~DeviceMemory() = default;
};

struct Pointer {
    DeviceMemory* memory = nullptr;
    /// It points `guardBytes` into the memory.
    bool pastGuard = false;
};

struct LocalMemory {
    std::size_t bytes = 0;
};

/// A string holds the bytes of a scalar.
using CallArgument = std::variant<Pointer, std::string, LocalMemory>;

template <class Scalar>
CallArgument scalarArgument(Scalar value) {
    return std::string(reinterpret_cast<const char*>(&value), sizeof value);
}

struct Call {
    const Binary* binary = nullptr;
    Dimensions block{1, 1, 1};
    Dimensions grid{1, 1, 1};
    std::uint64_t sharedBytes = 0;
    std::vector<CallArgument> arguments;
};

struct Sample {
    double milliseconds = 0;
    /// The processor's clock just before it.
    double clockMhz = unknown;
};

/// Implemented by each backend. It runs in a device worker. Work is done in order; read() and
/// time() wait for it.
class Device {
public:
    virtual ~Device() = default;

    /// Null where the device has no room.
    virtual std::unique_ptr<DeviceMemory> allocate(std::size_t bytes) = 0;
    virtual void write(DeviceMemory& to, const void* from, std::size_t bytes) = 0;
    virtual void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) = 0;
    virtual void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) = 0;
    /// Sets every bit; `bytes` is a multiple of 4.
    virtual void fill(DeviceMemory& memory, std::size_t bytes) = 0;
    virtual void setSymbol(const Binary& binary, const Symbol& symbol, std::string_view bytes) = 0;
    virtual void launch(const Call& call) = 0;
    /// Launches `count` times, each after what `prepare` enqueues. The times are the kernel's
    /// alone, with neither that work nor the cost of launching.
    virtual std::vector<Sample> time(const Call& call, unsigned count, const Binary& helpers,
                                     const std::function<void()>& prepare) = 0;
};

/// One vendor API. Its libraries load when it is first used.
class Backend {
public:
    virtual ~Backend() = default;

    [[nodiscard]] virtual Language language() const = 0;
    /// Throws Error, saying what is missing and how to get it, where there is none.
    virtual std::vector<DeviceInfo> devices() = 0;
    /// A stand-in that can be compiled for, if this backend knows the target. An empty name asks
    /// for a common one.
    virtual std::optional<DeviceInfo> target(const std::string& name) = 0;
    virtual std::unique_ptr<Device> open(const DeviceInfo& device) = 0;
    virtual std::unique_ptr<Compiler> compiler(const DeviceInfo& device) = 0;
};

}  // namespace hone
