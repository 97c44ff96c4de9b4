#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backends/sensors/sensors.h"
#include "backends/sensors/sysfs.h"
#include "core/base/text.h"
#include "core/power/knob_names.h"

namespace hone {
namespace {

using std::filesystem::path;

/// Where the GPU's clock is read and set, in Hz; empty if this is no Jetson.
path clockFolder(const path& sys) {
    for (const path& folder : sysfs::entriesOf(sys / "class/devfreq")) {
        const std::string name = sysfs::textOf(folder / "device/of_node/name");
        if (name == "gpu" || name == "gp10b" || name == "gv11b" || name == "ga10b") return folder;
    }
    return {};
}

class JetsonSensor final : public Sensor {
public:
    JetsonSensor(const path& sys, const path& clocks) : m_hertz(clocks / "cur_freq") {
        for (const path& zone : sysfs::entriesOf(sys / "class/thermal")) {
            if (lowerCase(sysfs::textOf(zone / "type")).starts_with("gpu-therm"))
                m_millidegrees = zone / "temp";
        }
        for (const path& chip : sysfs::entriesOf(sys / "bus/i2c/drivers/ina3221")) {
            for (const path& monitor : sysfs::entriesOf(chip / "hwmon")) findRail(monitor);
        }
    }

    double watts() override {
        return sysfs::numberOf(m_milliamps) * sysfs::numberOf(m_millivolts) / 1e6;
    }

    Reading conditions() override {
        return {.clockMhz = sysfs::numberOf(m_hertz) / 1e6,
                .celsius = sysfs::numberOf(m_millidegrees) / 1e3};
    }

private:
    void findRail(const path& monitor) {
        for (int channel = 1; channel <= 3; ++channel) {
            const path label = monitor / fmt::format("in{}_label", channel);
            if (sysfs::textOf(label).find("GPU") == std::string::npos) continue;
            m_milliamps = monitor / fmt::format("curr{}_input", channel);
            m_millivolts = monitor / fmt::format("in{}_input", channel);
        }
    }

    path m_hertz;
    path m_millidegrees;
    path m_milliamps;
    path m_millivolts;
};

class JetsonGovernor final : public Governor {
public:
    explicit JetsonGovernor(path folder) : m_folder(std::move(folder)) {}

    std::pair<double, double> range(Knob knob) override {
        if (knob != Knob::Clock)
            throw Error(fmt::format("a Jetson has no {} to set", nameOf(knob)));
        const auto [least, most] = std::ranges::minmax(frequencies());
        return {std::floor(least / 1e6), std::ceil(most / 1e6)};
    }

    std::string state(Knob /*knob*/) override {
        return fmt::format("{} {} {}", sysfs::textOf(m_folder / "min_freq"),
                           sysfs::textOf(m_folder / "max_freq"), sysfs::textOf(railGate()));
    }

    void set(Knob knob, double value) override {
        const double hertz = std::ranges::min(
            frequencies(), {}, [&](double each) { return std::abs(each - value * 1e6); });
        // A gated rail would forget the clock between launches.
        restore(knob, fmt::format("{0:.0f} {0:.0f} 0", hertz));
    }

    void restore(Knob /*knob*/, const std::string& state) override {
        const std::vector<std::string_view> words = split(state, ' ');
        const std::string least(words.at(0));
        // The least may never be above the most, not even between the two writes.
        const bool rises = std::stod(least) > sysfs::numberOf(m_folder / "max_freq");
        if (!rises) sysfs::write(m_folder / "min_freq", least);
        sysfs::write(m_folder / "max_freq", std::string(words.at(1)));
        if (rises) sysfs::write(m_folder / "min_freq", least);
        if (exists(railGate())) sysfs::write(railGate(), std::string(words.at(2)));
    }

private:
    [[nodiscard]] path railGate() const { return m_folder / "device/railgate_enable"; }

    [[nodiscard]] std::vector<double> frequencies() const {
        std::vector<double> hertz;
        const std::string listed = sysfs::textOf(m_folder / "available_frequencies");
        for (const std::string_view word : split(listed, ' ')) {
            if (!word.empty()) hertz.push_back(std::stod(std::string(word)));
        }
        if (hertz.empty()) throw Error("this Jetson lists no clocks for its GPU");
        return hertz;
    }

    path m_folder;
};

}  // namespace

std::unique_ptr<Sensor> openJetsonSensor(const path& sys) {
    const path folder = clockFolder(sys);
    return folder.empty() ? nullptr : std::make_unique<JetsonSensor>(sys, folder);
}

std::unique_ptr<Governor> openJetsonGovernor(const path& sys) {
    const path folder = clockFolder(sys);
    return folder.empty() ? nullptr : std::make_unique<JetsonGovernor>(folder);
}

}  // namespace hone
