#include "backends/host/device.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "backends/host/glue.h"
#include "backends/host/memory.h"
#include "backends/host/openmp.h"
#include "core/base/recent.h"
#include "core/base/stopwatch.h"

namespace hone::host {
namespace {

char* addressOf(const Pointer& pointer) {
    if (pointer.memory == nullptr) return nullptr;
    return pointer.memory->hostAddress() + (pointer.pastGuard ? guardBytes : 0);
}

std::string bytesOf(const CallArgument& argument) {
    if (const auto* scalar = std::get_if<std::string>(&argument)) return *scalar;
    const auto* value = std::get_if<StructValue>(&argument);
    if (value == nullptr)
        throw LaunchRefused("a host function takes no local memory, textures or tensor maps");
    std::string bytes = value->bytes;
    for (const auto& [offset, pointer] : value->pointers) {
        const char* address = addressOf(pointer);
        bytes.replace(offset, sizeof address, reinterpret_cast<const char*>(&address),
                      sizeof address);
    }
    return bytes;
}

/// A call's arguments, as a Trampoline takes them. A function may change the copies of values.
class Frame {
public:
    explicit Frame(const Call& call) {
        const std::vector<SignatureEntry>& signature =
            call.binary->functions.at(call.function).signature.value();
        if (signature.size() != call.arguments.size()) {
            throw LaunchRefused(fmt::format("the function takes {} arguments, but is given {}",
                                            signature.size(), call.arguments.size()));
        }
        for (std::size_t at = 0; at < signature.size(); ++at)
            add(call.arguments[at], signature[at]);
    }

    [[nodiscard]] void* const* arguments() const { return m_places.data(); }

private:
    /// It suits the widest vectors.
    struct alignas(64) Line {
        std::array<char, 64> bytes;
    };

    void add(const CallArgument& argument, const SignatureEntry& parameter) {
        const auto* pointer = std::get_if<Pointer>(&argument);
        const std::string bytes = pointer != nullptr ? "" : bytesOf(argument);
        if ((pointer != nullptr) != parameter.pointer ||
            (!parameter.pointer && parameter.bytes != 0 && parameter.bytes != bytes.size())) {
            const auto words = [](bool isPointer, std::size_t size) {
                return isPointer ? "a buffer" : fmt::format("a value of {} bytes", size);
            };
            throw LaunchRefused(fmt::format("argument {} is {}, but the function takes {}",
                                            m_places.size() + 1,
                                            words(pointer != nullptr, bytes.size()),
                                            words(parameter.pointer, parameter.bytes)));
        }
        if (pointer != nullptr) {
            m_places.push_back(addressOf(*pointer));
        } else {
            m_places.push_back(m_values.emplace_back(bytes.size() / sizeof(Line) + 1).data());
            std::memcpy(m_places.back(), bytes.data(), bytes.size());
        }
    }

    std::vector<std::vector<Line>> m_values;
    std::vector<void*> m_places;
};

class HostDevice final : public Device {
public:
    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement placement) override {
        if (placement != Placement::Pinned) return allocatePages(bytes);
        if (!m_gpu) m_gpu = openPinningDevice();
        return m_gpu->allocate(bytes, placement);
    }

    void write(DeviceMemory& to, const void* from, std::size_t bytes) override {
        std::memcpy(to.hostAddress(), from, bytes);
    }

    void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) override {
        std::memcpy(to, from.hostAddress() + offset, bytes);
    }

    void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) override {
        write(to, from.hostAddress(), bytes);
    }

    void fill(DeviceMemory& memory, std::size_t bytes) override {
        // This also empties the cache, which one large memset would bypass.
        constexpr std::size_t piece = 1024;
        for (std::size_t at = 0; at < bytes; at += piece)
            std::memset(memory.hostAddress() + at, 0xff, std::min(piece, bytes - at));
    }

    void setSymbol(const Binary& /*binary*/, const Symbol& /*symbol*/,
                   std::string_view /*bytes*/) override {
        throw LaunchRefused("a host function has no symbols to set; pass an argument instead");
    }

    void launch(const Call& call) override {
        const OpenMp::Shift shift(m_openMp);
        run(call);
    }

    void finish() override {}

    std::vector<Sample> time(std::span<const Call> calls, unsigned count, const Binary& /*helpers*/,
                             const std::function<void()>& prepare) override {
        const OpenMp::Shift shift(m_openMp);
        std::vector<Sample> samples(count);
        for (Sample& sample : samples) {
            prepare();
            for (const Call& call : calls) {
                const double milliseconds = run(call);
                if (!(milliseconds > 0) || std::isinf(milliseconds)) {
                    throw LaunchRefused(fmt::format(
                        "the function returned {}, but a float or double result is its time in "
                        "milliseconds, which must be positive and finite",
                        milliseconds));
                }
                sample.milliseconds += milliseconds;
            }
        }
        return samples;
    }

private:
    /// Returns the milliseconds that the function reports, or else those that it took.
    double run(const Call& call) {
        if (call.geometry.threads > std::numeric_limits<int>::max())
            throw LaunchRefused(fmt::format("{} threads are too many", call.geometry.threads));
        const Frame frame(call);
        const Module& module =
            m_modules.get(call.binary->imageHash, [&] { return Module(*call.binary->image); });
        const auto trampoline =
            module.find<Trampoline>(call.binary->functions.at(call.function).name.c_str());
        if (trampoline == nullptr) throw LaunchRefused("the options hide the function from Hone");
        m_openMp.prepare(module, static_cast<int>(call.geometry.threads));
        try {
            const FloatModeKeeper keeper;
            double reported = 0;
            const Stopwatch watch;
            if (trampoline(frame.arguments(), &reported) != 0) return reported;
            // An empty function may end within one tick of the clock.
            return std::max(watch.elapsed().count() * 1e3, 1e-6);
        } catch (const std::exception& error) {
            throw DeviceFault(fmt::format("the function threw an exception: {}", error.what()));
        } catch (...) {
            throw DeviceFault("the function threw an exception");
        }
    }

    std::unique_ptr<Device> m_gpu;
    Recent<Module> m_modules{32};
    OpenMp m_openMp;
};

}  // namespace

std::unique_ptr<Device> openDevice() {
    return std::make_unique<HostDevice>();
}

}  // namespace hone::host
