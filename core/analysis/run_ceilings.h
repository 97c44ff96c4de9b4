#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/store/records.h"
#include "core/suite/records.h"

namespace hone {

/// Stores what this machine has measured of the run's device, if anything, so that the database has
/// a roofline wherever it goes. See Recorder for `keepWaiting`.
void keepCeilings(const std::filesystem::path& database, const Run& run,
                  std::function<bool()> keepWaiting = {});

/// Those measured on this machine, or else the latest that the database has for such a device, with
/// a run or a suite run.
std::optional<Ceilings> ceilingsOfRun(const std::filesystem::path& database, const Run& run);

}  // namespace hone
