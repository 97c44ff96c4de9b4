#include "core/store/records.h"

#include <cmath>

namespace hone {

std::string_view nameOf(Checking checking) {
    return checkingNames.at(static_cast<std::size_t>(checking));
}

std::string_view nameOf(RunState state) {
    return runStateNames.at(static_cast<std::size_t>(state));
}

namespace {

double signedValue(const Run& run, const Result& result, std::size_t metric) {
    const double value = result.metrics.at(metric);
    return run.metrics[metric].better == Better::Lower ? value : -value;
}

}  // namespace

std::optional<double> costOf(const Run& run, const Result& result) {
    const double cost = signedValue(run, result, run.objective);
    if (result.status != Status::Ok || result.overLimit || !std::isfinite(cost)) return {};
    return cost;
}

bool hasCloseEnergy(const Result& result) {
    return result.metrics[metric::EnergyError] < 0.045 * result.metrics[metric::Energy];
}

std::vector<double> costsOf(const Run& run, const Result& result) {
    const std::optional<double> first = costOf(run, result);
    if (!first) return {};
    std::vector<double> costs{*first};
    for (const std::size_t metric : run.otherObjectives) {
        if (!std::isfinite(costs.emplace_back(signedValue(run, result, metric)))) return {};
    }
    return costs;
}

}  // namespace hone
