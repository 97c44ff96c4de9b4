#include <catch2/catch.hpp>

#include "backends/sensors/sensors.h"
#include "core/base/files.h"
#include "tests/support/environment.h"

using namespace hone;

TEST_CASE("RAPL sums the packages, across a wrap", "[sensors]") {
    test::TempFolder sys;
    CHECK(openRaplSensor(sys.path()) == nullptr);
    const auto zone = [&](const std::string& folder, const char* name, const char* energy) {
        sys.write("class/powercap/" + folder + "/name", name);
        sys.write("class/powercap/" + folder + "/max_energy_range_uj", "10000000\n");
        sys.write("class/powercap/" + folder + "/energy_uj", energy);
    };
    const auto setAll = [&](const char* first, const char* others) {
        zone("intel-rapl:0", "package-0\n", first);
        zone("intel-rapl:1", "package-1\n", others);
        zone("intel-rapl:0:0", "core\n", others);
        zone("intel-rapl-mmio:0", "package-0\n", others);
    };
    setAll("9000000\n", "1000000\n");
    const auto sensor = openRaplSensor(sys.path());
    setAll("1000000\n", "4000000\n");
    CHECK(sensor->joules() == Approx(5));
    remove(sys.path() / "class/powercap/intel-rapl:0/energy_uj");
    CHECK_THROWS_WITH(openRaplSensor(sys.path()), Catch::Contains("only root"));
}

TEST_CASE("a Jetson's rail and clock are found, set and restored", "[sensors]") {
    test::TempFolder sys;
    const std::string gpu = "class/devfreq/17000000.gpu/";
    const std::string rails = "bus/i2c/drivers/ina3221/1-0040/hwmon/hwmon3/";
    sys.write("class/devfreq/15340000.vic/device/of_node/name", "vic");
    CHECK(openJetsonSensor(sys.path()) == nullptr);
    sys.write(gpu + "device/of_node/name", std::string_view("ga10b\0", 6));
    sys.write(gpu + "device/railgate_enable", "1\n");
    sys.write(gpu + "available_frequencies", "306000000 624750000 1300500000\n");
    sys.write(gpu + "cur_freq", "306000000\n");
    sys.write(gpu + "min_freq", "306000000\n");
    sys.write(gpu + "max_freq", "1300500000\n");
    sys.write(rails + "in1_label", "VDD_CPU_CV\n");
    sys.write(rails + "in2_label", "VDD_GPU_SOC\n");
    sys.write(rails + "curr2_input", "500\n");
    sys.write(rails + "in2_input", "19000\n");
    sys.write("class/thermal/thermal_zone1/type", "GPU-therm\n");
    sys.write("class/thermal/thermal_zone1/temp", "45500\n");
    const auto sensor = openJetsonSensor(sys.path());
    CHECK(sensor->watts() == 9.5);
    CHECK(sensor->conditions().celsius == 45.5);
    CHECK(sensor->conditions().clockMhz == 306);

    const auto governor = openJetsonGovernor(sys.path());
    const std::string before = governor->state(Knob::Clock);
    governor->set(Knob::Clock, 625);
    CHECK(governor->state(Knob::Clock) == "624750000 624750000 0");
    governor->restore(Knob::Clock, before);
    CHECK(governor->state(Knob::Clock) == "306000000 1300500000 1");
    CHECK_THROWS_AS(governor->range(Knob::PowerLimit), Error);
}
