#pragma once

#include "core/analysis/dataset.h"

namespace hone {

/// One device's run of a kernel.
struct DeviceStanding {
    ResultTable table;
    std::optional<Row> winner;
};

/// The shown run, and each other device's latest run of that kernel with the same objective, in the
/// order of their ids. A run with the shown one's label, such as its size in a sweep, goes before
/// later ones.
std::vector<DeviceStanding> compareDevices(const Dataset& shown);

/// How one device's winner does on another: "12.35 us (+4.1%)" against that one's own winner, the
/// way it failed there, or "not measured".
std::string describeWinnerOn(const DeviceStanding& own, const DeviceStanding& other);

}  // namespace hone
