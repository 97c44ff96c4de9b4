#include "core/measure/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace hone {
namespace {

/// The 97.5% point of Student's distribution; the formula is within 1% of it from 5 on.
double studentQuantile(std::size_t freedom) {
    constexpr std::array<double, 4> first{12.706, 4.303, 3.182, 2.776};
    if (freedom <= first.size()) return first.at(freedom - 1);
    const auto n = static_cast<double>(freedom);
    return 1.96 + 2.37 / n + 3.4 / (n * n);
}

/// From here on, the costs of a first launch and the timer's noise no longer matter.
constexpr double longMilliseconds = 0.25;

}  // namespace

Estimate estimate(std::span<const float> samples) {
    std::vector<double> sorted(samples.begin(), samples.end());
    std::ranges::sort(sorted);
    const std::size_t count = sorted.size();
    const std::size_t cut = count / 5;
    const std::size_t kept = count - 2 * cut;
    const std::span middle = std::span(sorted).subspan(cut, kept);
    const double value = std::reduce(middle.begin(), middle.end()) / static_cast<double>(kept);
    if (count < 2) return {value, std::numeric_limits<double>::quiet_NaN()};

    for (double& sample : sorted) sample = std::clamp(sample, middle.front(), middle.back());
    const double mean = std::reduce(sorted.begin(), sorted.end()) / static_cast<double>(count);
    double squares = 0;
    for (const double sample : sorted) squares += (sample - mean) * (sample - mean);
    return {value, studentQuantile(kept - 1) *
                       std::sqrt(squares / static_cast<double>(kept * (kept - 1)))};
}

bool isSteady(std::span<const float> samples) {
    const Estimate time = estimate(samples);
    return time.error <= 0.004 * time.value;
}

bool hopelessAtOnce(double milliseconds, double best) {
    return milliseconds > longMilliseconds && milliseconds > 1.25 * best;
}

unsigned samplesWanted(std::span<const float> samples, double best, double spent) {
    constexpr std::size_t most = 64;
    constexpr double budgetMilliseconds = 20;
    if (samples.size() < 2) return 2 - samples.size();
    const double fastest = *std::ranges::min_element(samples);
    if (fastest > 1.25 * best) return 0;

    const std::size_t fewest = fastest > longMilliseconds ? 3 : 5;
    if (samples.size() < fewest) return fewest - samples.size();
    const Estimate time = estimate(samples);
    const double target = time.value > 1.05 * best ? 0.02 : 0.005;
    if (time.error <= target * time.value || samples.size() >= most) return 0;
    const double affordable =
        (budgetMilliseconds / spent - 1) * static_cast<double>(samples.size());
    const auto doubling = static_cast<double>(std::min(samples.size(), most - samples.size()));
    return static_cast<unsigned>(std::clamp(affordable, 0.0, doubling));
}

}  // namespace hone
