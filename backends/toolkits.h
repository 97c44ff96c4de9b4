#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/files.h"

namespace hone {

/// lib/hone/NAME of this build or install. A build links there to the toolkits that it was given,
/// so that no path of the building machine is in the program.
inline std::filesystem::path ownToolkit(std::string_view name) {
    return std::filesystem::weakly_canonical(programFolder().parent_path() / "lib/hone" / name);
}

}  // namespace hone
