#pragma once

#include <filesystem>
#include <optional>

#include "core/store/records.h"
#include "core/suite/records.h"

namespace hone {

/// Those measured on this machine, or else the latest that the database has for such a device, with
/// a run or a suite run.
std::optional<Ceilings> ceilingsOfRun(const std::filesystem::path& database, const Run& run);

}  // namespace hone
