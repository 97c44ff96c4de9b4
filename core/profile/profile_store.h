#pragma once

#include <filesystem>

#include "core/profile/profile.h"

namespace hone {

/// Stores it whole or not at all, and gives it its id, uuid and start. Makes the file if need be.
void storeProfile(const std::filesystem::path& database, Profile& profile);

/// Oldest first, without their listings, sources and waves.
std::vector<Profile> listProfiles(const std::filesystem::path& database);

/// Throws InputError if there is none with this id.
Profile loadProfile(const std::filesystem::path& database, std::int64_t id);

}  // namespace hone
