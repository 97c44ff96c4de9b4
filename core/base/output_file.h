#pragma once

#include <functional>
#include <ostream>

#include "core/base/files.h"

namespace hone {

/// As writeFile(), for content too large to hold. If `write` throws, the file stays as it was.
void streamToFile(const std::filesystem::path& file,
                  const std::function<void(std::ostream&)>& write,
                  Durability durability = Durability::Synced);

}  // namespace hone
