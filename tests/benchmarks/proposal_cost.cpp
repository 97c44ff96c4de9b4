// Measures what a proposal of `auto` costs, and how soon a search starts in a huge space.

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>

#include "core/search/strategy.h"

using namespace hone;

namespace {

constexpr std::size_t inFlight = 17;

/// The processor's time, which other work on the machine doesn't inflate.
double processorMilliseconds() {
    return 1e3 * std::clock() / CLOCKS_PER_SEC;
}

Space makeSpace(int count, const std::vector<std::string>& constraints) {
    const Value values = Expression("[1, 2, 3, 4, 6, 8, 12, 16, 24, 32]").evaluate({});
    std::vector<Parameter> parameters(count, {"", std::get<Value::List>(values.data)});
    for (int at = 0; at < count; ++at) parameters[at].name = std::string(1, 'a' + at);
    return {parameters, {constraints.begin(), constraints.end()}, {}};
}

/// A rough landscape in which a tenth fails.
Costs costsOf(const Configuration& configuration) {
    double cost = 1;
    std::uint32_t hash = 0;
    for (std::size_t at = 0; at < configuration.size(); ++at) {
        cost += 0.02 * std::pow(configuration[at] - 1.0 * (at % 7), 2);
        hash = 31 * hash + configuration[at];
    }
    return hash % 10 == 0 ? Costs() : Costs{cost * (1 + 0.001 * (hash % 101))};
}

void measureStart(const char* name, const std::vector<std::string>& constraints) {
    const double start = processorMilliseconds();
    const Space space = makeSpace(17, constraints);
    const auto strategy = makeStrategy(space, {.inFlight = inFlight});
    for (std::size_t asked = 0; asked < inFlight; ++asked) strategy->ask();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{}, {} configurations: {} proposals after {:.0f} ms, peak memory so far {} MB\n",
               name, space.size().text(), inFlight, processorMilliseconds() - start,
               usage.ru_maxrss * 1024 / 1'000'000);
}

void measureProposals(const Space& space, std::size_t known) {
    const auto strategy = makeStrategy(space, {.budget = 2 * known, .inFlight = inFlight});
    const Space::Walk draw = space.shuffle(1);
    for (std::size_t told = 0; told < known; ++told) {
        const Configuration configuration = draw().value();
        strategy->tell(configuration, costsOf(configuration));
    }
    std::vector<Configuration> proposed;
    std::vector<double> milliseconds;
    while (proposed.size() < 100) {
        const double start = processorMilliseconds();
        if (proposed.size() >= inFlight) {
            const Configuration& finished = proposed[proposed.size() - inFlight];
            strategy->tell(finished, costsOf(finished));
        }
        proposed.push_back(strategy->ask().value());
        milliseconds.push_back(processorMilliseconds() - start);
    }
    fmt::print("{} parameters, {} results known: {:.1f} ms a proposal, {:.1f} ms at most\n",
               space.parameters().size(), known,
               std::reduce(milliseconds.begin(), milliseconds.end()) / milliseconds.size(),
               std::ranges::max(milliseconds));
}

}  // namespace

int main() {
    const std::vector<std::string> usual{"32 <= a * b <= 1024", "c % d == 0",
                                         "a * c * e + b * f <= 4096"};
    measureStart("Counted", usual);
    measureStart("Estimated", {"32 <= a * b <= 1024", "c % d == 0",
                               "(a * b + c * d + e * f + g * h + i) * (j * k + l * m + n * o + p * "
                               "q + a * c * e * g) % 1009 < 50"});
    for (const int parameters : {8, 17}) {
        for (const std::size_t known : {500, 10'000})
            measureProposals(makeSpace(parameters, usual), known);
    }
}
