#pragma once

#include <filesystem>

#include "core/profile/profile.h"

namespace hone {

/// Whether it is for readThreadTrace() to read, or to explain why it cannot, as with a raw .att
/// file. Never throws.
bool isThreadTrace(const std::filesystem::path& path);

/// Reads what `rocprofv3 --att` wrote: a decoded folder, a statistics CSV, or a folder with some
/// of these up to three levels down, which are added up. It opens nothing outside a decoded folder.
/// Throws InputError. The profile is not stored.
Profile readThreadTrace(const std::filesystem::path& path);

}  // namespace hone
