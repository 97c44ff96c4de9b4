#pragma once

#include <unordered_map>

#include "core/profile/profile.h"
#include "core/trace/thread/trace_folder.h"

namespace hone::att {

/// From the line numbers that wave files use to positions in the listing.
using LinePositions = std::unordered_map<std::int64_t, std::uint32_t>;

struct WaveFile {
    int engine = 0;
    std::string name;
};

/// From "wave_filenames" in filenames.json.
std::vector<WaveFile> readWaveNames(JsonValue names);

/// Sets the profile's traced waves, each by its own engine's clock.
void readWaves(const std::filesystem::path& path, std::span<const WaveFile> files,
               const LinePositions& positions, Profile& profile);

/// From occupancy.json.
void readOccupancy(JsonValue root, std::vector<WaveEvent>& events);

}  // namespace hone::att
