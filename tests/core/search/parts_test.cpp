#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <set>

#include "core/search/gaussian_process.h"
#include "core/search/neighbourhood.h"
#include "core/search/pareto.h"
#include "tests/core/search/landscape.h"

using namespace hone;
using namespace hone::search;
using namespace hone::test;

TEST_CASE("the Pareto front agrees with its definition") {
    CHECK(rc::check([] {
        const auto row = rc::gen::container<Costs>(*rc::gen::element(1, 2, 3),
                                                   rc::gen::element(-1.0, 0.0, 1.0, 2.5, 7.0));
        const auto rows = *rc::gen::container<std::vector<Costs>>(row);
        std::vector<std::size_t> expected;
        for (std::size_t at = 0; at < rows.size(); ++at) {
            const auto dominates = [&](const Costs& other) {
                return other != rows[at] && std::ranges::equal(other, rows[at], std::less_equal());
            };
            if (std::ranges::none_of(rows, dominates)) expected.push_back(at);
        }
        RC_ASSERT(paretoFront(rows) == expected);
    }));
    CHECK(paretoFront(std::vector<Costs>{{}, {NAN, 0}, {3, 3}}) == std::vector<std::size_t>{2});
}

TEST_CASE("neighbours differ in one parameter, or in two where a constraint ties them") {
    Random random;
    const auto around = [&](const char* constraint) {
        const Space space(lettered(3, "[4, 1, 2]"), {Expression(constraint)}, {});
        const auto found = Neighbourhood(space).around({0, 0, 0}, 100, random);
        return std::set(found.begin(), found.end());
    };
    CHECK(around("a > 1") ==
          std::set<Configuration>{{2, 0, 0}, {0, 1, 0}, {0, 2, 0}, {0, 0, 1}, {0, 0, 2}});
    CHECK(around("a == b") == std::set<Configuration>{{1, 1, 0}, {2, 2, 0}, {0, 0, 1}, {0, 0, 2}});
    CHECK(around("a + b + c == 12").empty());
}

TEST_CASE("the model finds the feature that matters, and pending points only add certainty") {
    Random random;
    std::uniform_real_distribution<float> unit;
    std::vector<Point> points(40);
    std::vector<float> values;
    for (Point& point : points) {
        point.features = {unit(random), unit(random), unit(random)};
        values.push_back(std::sin(6 * point.features[1]));
    }
    GaussianProcess model({{1, 1, 1}, {}});
    const float unadapted = model.condition(points, values);
    model.adapt(points, values, 30);
    CHECK(model.condition(points, values) > unadapted + 10);

    const std::vector<Point> probes{{{0, 0.25F, 1}}, {{0.5F, 1.5F, 0.5F}}};
    const std::vector<Belief> before = model.predict(probes);
    CHECK(before[0].mean == Approx(std::sin(1.5)).margin(0.1));
    CHECK(before[1].deviation > 3 * before[0].deviation);
    points.push_back(probes[1]);
    model.condition(points, values);
    const Belief after = model.predict(probes)[1];
    CHECK(after.mean == Approx(before[1].mean).margin(0.01));
    CHECK(after.deviation < before[1].deviation / 3);
}

TEST_CASE("a replay keeps to its budget, and holds results back while they are in flight") {
    const auto pathOver = [](const Configuration& lowest, std::size_t inFlight) {
        const Replay replay(
            record([&](const Configuration& one) { return Costs{bowl(one, lowest)}; }));
        std::vector<Configuration> path;
        for (const Observation& one : replay.run({"auto", 0, 12, 1, inFlight}))
            path.push_back(one.configuration);
        return path;
    };
    CHECK(pathOver({0, 1}, 12).size() == 12);
    CHECK(pathOver({0, 1}, 12) == pathOver({9, 8}, 12));
    CHECK(pathOver({0, 1}, 4) != pathOver({9, 8}, 4));
}
