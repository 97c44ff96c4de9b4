#pragma once

#include "core/profile/profile.h"
#include "core/trace/thread/trace_folder.h"

namespace hone::att {

/// From realtime.json, the cycles to add to each engine's times. It also sets the clock's metric.
std::map<int, std::int64_t> readClocks(JsonValue root, Profile& profile);

/// Puts all waves on one clock, with a note where an engine has no offset.
void alignEngines(const std::map<int, std::int64_t>& offsets, Profile& profile);

}  // namespace hone::att
