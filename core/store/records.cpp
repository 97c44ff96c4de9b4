#include "core/store/records.h"

#include <cmath>

namespace hone {

std::string_view nameOf(Checking checking) {
    return checkingNames.at(static_cast<std::size_t>(checking));
}

std::string_view nameOf(RunState state) {
    return runStateNames.at(static_cast<std::size_t>(state));
}

std::optional<double> costOf(const Run& run, const Result& result) {
    const double value = result.metrics.at(run.objective);
    if (result.status != Status::Ok || std::isnan(value)) return {};
    return run.metrics[run.objective].better == Better::Lower ? value : -value;
}

}  // namespace hone
