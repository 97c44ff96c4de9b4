#pragma once

#include <span>

#include "core/profile/listing.h"
#include "core/project/source_file.h"

namespace hone {

/// A compiler puts its own working folder before the path of a source. This takes it off again.
void matchSourcePaths(Listing& listing, std::span<const SourceFile> sources);

}  // namespace hone
