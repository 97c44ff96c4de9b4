#include "backends/sensors/nvml.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backends/library.h"
#include "backends/sensors/sensors.h"
#include "core/base/error.h"
#include "core/power/knob_names.h"

namespace hone {
namespace {

using namespace nvml;

struct NvmlDevice {
    Library library;
    nvml::Device handle = nullptr;

    template <class Function, class... Arguments>
    Result call(const char* name, Arguments... arguments) const {
        auto* function = reinterpret_cast<Function*>(library.optionalSymbol(name));
        return function != nullptr ? function(handle, arguments...) : Result::NotSupported;
    }
};

/// Old drivers lack some of the functions, so each is looked up when it is called.
#define HONE_NVML(name, ...) m_device.call<decltype(name)>(#name __VA_OPT__(, ) __VA_ARGS__)

std::optional<NvmlDevice> findNvmlDevice(const std::string& pciAddress) {
    const auto library = pciAddress.empty() ? std::nullopt : Library::open("libnvidia-ml.so.1");
    if (!library) return {};
    NvmlDevice device{*library};
    if (HONE_SYMBOL(*library, nvmlInit_v2)() != Result::Success ||
        HONE_SYMBOL(*library, nvmlDeviceGetHandleByPciBusId_v2)(pciAddress.c_str(),
                                                                &device.handle) != Result::Success)
        return {};
    return device;
}

class NvmlSensor final : public Sensor {
public:
    explicit NvmlSensor(NvmlDevice device) : m_device(device) {}

    double watts() override {
        FieldValue instant{instantPowerField};
        if (HONE_NVML(nvmlDeviceGetFieldValues, 1, &instant) == Result::Success &&
            instant.result == Result::Success)
            return instant.value / 1e3;
        unsigned power = 0;
        return valueIf(HONE_NVML(nvmlDeviceGetPowerUsage, &power), power) / 1e3;
    }

    double joules() override {
        unsigned long long energy = 0;
        return valueIf(HONE_NVML(nvmlDeviceGetTotalEnergyConsumption, &energy), energy) / 1e3;
    }

    Reading conditions() override {
        Reading reading;
        unsigned value = 0;
        reading.clockMhz =
            valueIf(HONE_NVML(nvmlDeviceGetClockInfo, Clock::Multiprocessor, &value), value);
        reading.memoryClockMhz =
            valueIf(HONE_NVML(nvmlDeviceGetClockInfo, Clock::Memory, &value), value);
        reading.celsius = valueIf(HONE_NVML(nvmlDeviceGetTemperature, 0, &value), value);
        unsigned long long reasons = 0;
        HONE_NVML(nvmlDeviceGetCurrentClocksThrottleReasons, &reasons);
        // NVML's bits: a power cap or brake; heat, by software or hardware; a set clock; the rest.
        constexpr std::array<std::pair<unsigned, throttle::Bit>, 4> meanings{
            {{0x84, throttle::Power},
             {0x60, throttle::Temperature},
             {0x02, throttle::ClockSetting},
             {0x08, throttle::Hardware}}};
        for (const auto& [bits, meaning] : meanings) {
            if ((reasons & bits) != 0) reading.throttle |= meaning;
        }
        return reading;
    }

private:
    template <class Number>
    static double valueIf(Result result, const Number& value) {
        return result == Result::Success ? static_cast<double>(value) : unknown;
    }

    NvmlDevice m_device;
};

class NvmlGovernor final : public Governor {
public:
    explicit NvmlGovernor(NvmlDevice device) : m_device(device) {}

    std::pair<double, double> range(Knob knob) override {
        if (knob == Knob::PowerLimit) {
            unsigned least = 0;
            unsigned most = 0;
            check(knob, HONE_NVML(nvmlDeviceGetPowerManagementLimitConstraints, &least, &most));
            return {least / 1e3, most / 1e3};
        }
        std::array<unsigned, 1024> clocks{};
        unsigned count = clocks.size();
        const auto extremes = [&] {
            if (count == 0) check(knob, Result::NotSupported);
            const auto [least, most] = std::minmax_element(clocks.begin(), clocks.begin() + count);
            return std::pair(*least, *most);
        };
        check(knob, HONE_NVML(nvmlDeviceGetSupportedMemoryClocks, &count, clocks.data()));
        if (knob == Knob::Clock) {
            const unsigned memoryClock = extremes().second;
            count = clocks.size();
            check(knob, HONE_NVML(nvmlDeviceGetSupportedGraphicsClocks, memoryClock, &count,
                                  clocks.data()));
        }
        return extremes();
    }

    // NVML does not say whether clocks are locked, so restoring them means unlocking them.
    std::string state(Knob knob) override {
        if (knob != Knob::PowerLimit) return "unlocked";
        unsigned limit = 0;
        check(knob, HONE_NVML(nvmlDeviceGetPowerManagementLimit, &limit));
        return std::to_string(limit);
    }

    void set(Knob knob, double value) override {
        const auto whole =
            static_cast<unsigned>(std::lround(knob == Knob::PowerLimit ? 1e3 * value : value));
        check(knob, knob == Knob::Clock ? HONE_NVML(nvmlDeviceSetGpuLockedClocks, whole, whole)
                    : knob == Knob::MemoryClock
                        ? HONE_NVML(nvmlDeviceSetMemoryLockedClocks, whole, whole)
                        : HONE_NVML(nvmlDeviceSetPowerManagementLimit, whole));
    }

    void restore(Knob knob, const std::string& state) override {
        if (knob == Knob::PowerLimit) return set(knob, std::stod(state) / 1e3);
        check(knob, knob == Knob::Clock ? HONE_NVML(nvmlDeviceResetGpuLockedClocks)
                                        : HONE_NVML(nvmlDeviceResetMemoryLockedClocks));
    }

private:
    void check(Knob knob, Result result) const {
        if (result == Result::Success) return;
        throw Error(fmt::format("cannot change {}: {}", nameOf(knob),
                                result == Result::NoPermission
                                    ? "only root may"
                                    : HONE_SYMBOL(m_device.library, nvmlErrorString)(result)));
    }

    NvmlDevice m_device;
};

}  // namespace

std::unique_ptr<Sensor> openNvmlSensor(const std::string& pciAddress) {
    const std::optional<NvmlDevice> device = findNvmlDevice(pciAddress);
    return device ? std::make_unique<NvmlSensor>(*device) : nullptr;
}

std::unique_ptr<Governor> openNvmlGovernor(const std::string& pciAddress) {
    const std::optional<NvmlDevice> device = findNvmlDevice(pciAddress);
    return device ? std::make_unique<NvmlGovernor>(*device) : nullptr;
}

}  // namespace hone
