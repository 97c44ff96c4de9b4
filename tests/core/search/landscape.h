#pragma once

#include <algorithm>
#include <cmath>

#include "core/search/replay.h"

namespace hone::test {

/// Parameters a, b and so on, each with these values.
inline std::vector<Parameter> lettered(int count, const std::string& values) {
    std::vector<Parameter> parameters(
        count, {"", std::get<Value::List>(Expression(values).evaluate({}).data)});
    for (int at = 0; at < count; ++at) parameters[at].name = std::string(1, 'a' + at);
    return parameters;
}

using Landscape = std::function<Costs(const Configuration&)>;

/// 1 at `lowest`, rising with the distance from it.
inline double bowl(const Configuration& configuration, const Configuration& lowest) {
    double cost = 1;
    for (std::size_t at = 0; at < lowest.size(); ++at)
        cost += 0.05 * std::pow(1.0 * configuration[at] - lowest[at], 2);
    return cost;
}

/// Four parameters of ten values, where a != b: 9,000 configurations.
inline Recording record(const Landscape& landscape) {
    Recording recording{lettered(4, "[10.5 + x for x in range(10)]")};
    const Space space(recording.parameters, {Expression("a != b")}, {});
    for (const auto next = space.enumerate(); const auto one = next();)
        recording.results.push_back({*one, landscape(*one)});
    return recording;
}

/// The median over five seeds, with four in flight and a budget of 400.
inline std::size_t triesUntil(const Replay& replay, SearchOptions options, const Costs& goal) {
    options.budget = 400;
    options.inFlight = 4;
    std::vector<std::size_t> tries;
    for (options.seed = 0; options.seed < 5; ++options.seed)
        tries.push_back(
            replay.run(options, [&](const Costs& costs) { return costs == goal; }).size());
    std::ranges::sort(tries);
    return tries[2];
}

}  // namespace hone::test
