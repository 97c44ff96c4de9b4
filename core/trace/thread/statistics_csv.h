#pragma once

#include <filesystem>

#include "core/profile/profile.h"

namespace hone::att {

/// By its header.
bool isStatisticsCsv(const std::filesystem::path& file);

/// Fills the listing and the notes. Throws InputError.
Profile readStatisticsCsv(const std::filesystem::path& file);

}  // namespace hone::att
