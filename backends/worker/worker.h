#pragma once

#include <filesystem>

#include "core/supervise/channel.h"

namespace hone {

/// The life of a worker process: it compiles or measures, as its supervisor asks.
void work(Channel& supervisor, const std::filesystem::path& scratch);

}  // namespace hone
