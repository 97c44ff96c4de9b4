#include <cmath>

#include "backends/sensors/sensors.h"
#include "backends/sensors/sysfs.h"
#include "core/base/error.h"

namespace hone {
namespace {

/// The sum over a machine's processor packages.
class RaplSensor final : public Sensor {
public:
    struct Package {
        std::filesystem::path counter;
        /// In microjoules, like `last`.
        double wrapsAt = 0;
        double last = 0;
    };

    explicit RaplSensor(std::vector<Package> packages) : m_packages(std::move(packages)) {}

    double joules() override {
        for (Package& package : m_packages) {
            const double now = sysfs::numberOf(package.counter);
            if (std::isnan(now)) return unknown;
            m_joules += (now - package.last + (now < package.last ? package.wrapsAt : 0)) / 1e6;
            package.last = now;
        }
        return m_joules;
    }

private:
    std::vector<Package> m_packages;
    double m_joules = 0;
};

}  // namespace

std::unique_ptr<Sensor> openRaplSensor(const std::filesystem::path& sys) {
    std::vector<RaplSensor::Package> packages;
    for (const std::filesystem::path& zone : sysfs::entriesOf(sys / "class/powercap")) {
        // intel-rapl-mmio has the same packages again.
        if (!zone.filename().string().starts_with("intel-rapl:") ||
            !sysfs::textOf(zone / "name").starts_with("package"))
            continue;
        const std::filesystem::path counter = zone / "energy_uj";
        packages.push_back(
            {counter, sysfs::numberOf(zone / "max_energy_range_uj"), sysfs::numberOf(counter)});
        if (std::isnan(packages.back().last))
            throw Error(counter.string() + " is not readable; by default, only root may read it");
    }
    return packages.empty() ? nullptr : std::make_unique<RaplSensor>(std::move(packages));
}

}  // namespace hone
