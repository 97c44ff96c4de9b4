#pragma once

#include <filesystem>

#include "core/profile/profile.h"

namespace hone::att {

/// Reads one ui_output_agent_*_dispatch_* folder, all but the findings. Throws InputError.
Profile readDecodedFolder(const std::filesystem::path& folder);

}  // namespace hone::att
