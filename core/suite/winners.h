#pragma once

#include "core/measure/device_info.h"
#include "core/suite/selection.h"

namespace hone {

/// The best configuration that a tuning run found.
struct Winner {
    /// As in Kernel::name.
    std::string kernel;
    /// "cuda", "opencl".
    std::string api;
    std::string deviceName;
    double size = 0;
    Scope parameters;
};

/// Its constant `size`; 1 if it has none.
double targetSizeOf(const Kernel& kernel);

/// Those of a database's runs that a suite made, the latest first.
std::vector<Winner> storedWinners(const std::filesystem::path& database);
/// Those in winners.json beside a project, if it has one. Throws InputError.
std::vector<Winner> shippedWinners(const std::filesystem::path& project);
/// Adds these to such a file. Each replaces any for its kernel, device and size.
void saveWinners(std::vector<Winner> winners, const std::filesystem::path& file);

/// The default configuration, or else the first.
Configuration startingPoint(const Kernel& kernel);
/// The valid winner of the nearest size: of this device if there is one, or else, for a GPU, of
/// another with the same API.
std::optional<Configuration> bestKnown(const Kernel& kernel, const DeviceInfo& device,
                                       std::span<const Winner> winners);

}  // namespace hone
