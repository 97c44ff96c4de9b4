#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <random>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/power/clock_model.h"
#include "core/power/steady_power.h"
#include "tests/support/environment.h"

using namespace hone;

namespace {

/// The first estimate that has settled, as the points come in.
SteadyPower firstSettled(std::span<const PowerPoint> points) {
    SteadyPower power;
    for (std::size_t count = 1; count <= points.size() && !power.settled; ++count)
        power = steadyPower(points.first(count), {});
    return power;
}

struct LaggingSensor {
    double period = 0.1;
    double phase = 0;
    double watts = 500;
    /// How long power takes to rise from 100 W.
    double rise = 0.15;
    double counterFactor = 1;

    /// Looks at it every 4 to 7 ms.
    [[nodiscard]] std::vector<PowerPoint> watch() const {
        std::minstd_rand random(1);
        std::vector<PowerPoint> points;
        PowerPoint shown{phase - period, 100, 0};
        for (double now = 0; now < 3; now += std::uniform_real_distribution(4e-3, 7e-3)(random)) {
            while (shown.seconds + period <= now) {
                shown.watts = 100 + (watts - 100) * std::clamp(shown.seconds / rise, 0.0, 1.0);
                shown.joules += counterFactor * shown.watts * period;
                shown.seconds += period;
            }
            points.push_back({now, shown.watts, shown.joules});
        }
        return points;
    }
};

}  // namespace

TEST_CASE("steady power leaves out the rise, whatever the sensor's period and phase") {
    CHECK(rc::check([] {
        LaggingSensor sensor{*rc::gen::element(0.001, 0.05, 0.1, 0.2)};
        sensor.phase = sensor.period * *rc::gen::inRange(0, 100) / 100;
        sensor.watts = *rc::gen::inRange(200, 700);
        sensor.rise = *rc::gen::element(0.01, 0.15, 1.0);
        const std::vector<PowerPoint> points = sensor.watch();
        std::size_t count = 20;
        SteadyPower power;
        for (; count <= points.size() && !power.settled; count += 20)
            power = steadyPower(std::span(points).first(count), {});
        RC_ASSERT(power.settled && !power.counterDisagrees);
        RC_ASSERT(std::abs(power.watts.value / sensor.watts - 1) < 0.02);
    }));
}

TEST_CASE("a counter that is stuck or far off gives way to the sensor") {
    const double factor = GENERATE(0.0, 0.57);
    const SteadyPower power = firstSettled(LaggingSensor{.counterFactor = factor}.watch());
    CHECK(power.counterDisagrees);
    CHECK(power.watts.value == Approx(500).epsilon(0.02));
}

TEST_CASE("a real A100's sensor shows its period and its plateau") {
    const auto file = test::sharedData("traces/power/a100-step-load.csv");
    if (!file) return;
    const std::string text = readFile(*file);
    std::vector<PowerPoint> points;
    double start = unknown;
    for (const std::string_view line :
         split(trimmed(std::string_view(text).substr(text.find('\n'))), '\n')) {
        const double seconds = std::stod(std::string(line.substr(17)));
        // The load began at 10:10:28.418 and lasted six seconds.
        if (seconds < 28.418 || seconds > 34.3) continue;
        start = std::fmin(start, seconds);
        points.push_back(
            {seconds - start, std::stod(std::string(line.substr(line.rfind(',') + 1)))});
    }
    CHECK(UpdatePeriod().with(points) == Approx(0.101).margin(0.005));
    CHECK(firstSettled(points).watts.value == Approx(points.back().watts).epsilon(0.05));
}

TEST_CASE("the clock model finds the ridge of a kernel that is bound by its clock") {
    const auto watts = [](double clock) {
        return 80 + 0.1 * clock * std::pow(1 + 7e-4 * std::max(0.0, clock - 1100), 2);
    };
    std::vector<ClockPoint> points;
    for (int clock = 400; clock <= 1800; clock += 200)
        points.push_back({1.0 * clock, watts(clock), 1e3 / clock});
    const ClockModel model(points);
    CHECK(model.watts(1500) == Approx(watts(1500)).epsilon(0.01));
    const auto [least, most] =
        model.thrifty(std::array{500.0, 800.0, 1000.0, 1100.0, 1400.0, 1800.0});
    CHECK(least == 1000);
    CHECK(most == 1100);
}
