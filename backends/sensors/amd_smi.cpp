#include "backends/sensors/amd_smi.h"

#include <fmt/core.h>

#include <cmath>

#include "backends/library.h"
#include "backends/sensors/sensors.h"
#include "core/base/text.h"
#include "core/base/toolkits.h"

namespace hone {
namespace {

using namespace amdsmi;

struct AmdSmi {
    Library library;
    HONE_FUNCTION(amdsmi_init);
    HONE_FUNCTION(amdsmi_get_processor_handle_from_bdf);
    HONE_FUNCTION(amdsmi_get_power_info);
    HONE_FUNCTION(amdsmi_get_energy_count);
    HONE_FUNCTION(amdsmi_get_clock_info);
    HONE_FUNCTION(amdsmi_get_temp_metric);
};

class AmdSmiSensor final : public Sensor {
public:
    AmdSmiSensor(const AmdSmi& api, int version, Processor processor)
        : m_api(api), m_processor(processor), m_powerAt(version >= 26 ? 2 : 0) {}

    double watts() override {
        Record power;
        if (m_api.amdsmi_get_power_info(m_processor, &power) != 0) return unknown;
        // MI300 has the current power, and older cards the average that follows it.
        const double current = valueOf(power.words.at(m_powerAt));
        return std::isnan(current) ? valueOf(power.words.at(m_powerAt + 1)) : current;
    }

    double joules() override {
        std::uint64_t count = 0;
        float microjoules = 0;
        std::uint64_t timestamp = 0;
        const int failure =
            m_api.amdsmi_get_energy_count(m_processor, &count, &microjoules, &timestamp);
        return failure == 0 && count != UINT64_MAX ? static_cast<double>(count) * microjoules / 1e6
                                                   : unknown;
    }

    Reading conditions() override {
        Reading reading{.clockMhz = clockOf(ClockKind::Graphics),
                        .memoryClockMhz = clockOf(ClockKind::Memory)};
        for (const Thermometer thermometer : {Thermometer::Edge, Thermometer::Hotspot}) {
            std::int64_t celsius = 0;
            if (m_api.amdsmi_get_temp_metric(m_processor, thermometer, 0, &celsius) == 0)
                reading.celsius = std::fmax(reading.celsius, valueOf(celsius));
        }
        return reading;
    }

private:
    /// What a card lacks is 0, or has all of its 16 or 32 bits set.
    static double valueOf(std::int64_t value) {
        return value > 0 && value < UINT16_MAX ? static_cast<double>(value) : unknown;
    }

    [[nodiscard]] double clockOf(ClockKind kind) const {
        Record clock;
        const int failure = m_api.amdsmi_get_clock_info(m_processor, kind, &clock);
        return failure == 0 ? valueOf(clock.words[0]) : unknown;
    }

    AmdSmi m_api;
    Processor m_processor;
    /// ROCm 7 put a field of 8 bytes in front.
    std::size_t m_powerAt;
};

std::unique_ptr<Sensor> sensorIn(const AmdSmi& api, int version, const std::string& pciAddress) {
    const std::vector<std::string_view> parts = split(pciAddress, ':');
    const auto part = [&](std::size_t at) {
        return std::stoull(std::string(parts.at(at)), nullptr, 16);
    };
    const std::uint64_t address =
        part(0) << 16 | part(1) << 8 | part(2) << 3 | (pciAddress.back() - '0');
    Processor processor = nullptr;
    if (api.amdsmi_init(initGpus) != 0 ||
        api.amdsmi_get_processor_handle_from_bdf(address, &processor) != 0)
        return nullptr;
    return std::make_unique<AmdSmiSensor>(api, version, processor);
}

}  // namespace

std::unique_ptr<Sensor> openAmdSmiSensor(const std::string& pciAddress) {
    if (pciAddress.empty()) return nullptr;
    std::vector<std::filesystem::path> folders = rocmFolders();
    for (std::filesystem::path& folder : folders) folder /= "lib";
    // Distributions put it where the loader looks.
    folders.emplace_back();
    for (const std::filesystem::path& folder : folders) {
        for (const int version : {26, 25, 24}) {
            if (const auto library =
                    Library::open(folder / fmt::format("libamd_smi.so.{}", version)))
                return sensorIn({*library}, version, pciAddress);
        }
    }
    return nullptr;
}

}  // namespace hone
