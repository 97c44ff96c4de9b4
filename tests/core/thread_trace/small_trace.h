#pragma once

#include <map>
#include <span>
#include <string>

#include "core/profile/profile.h"
#include "tests/support/environment.h"

namespace hone::test {

/// A decoded folder's files, by name.
using TraceFiles = std::map<std::string, std::string>;

/// One gfx9 wave on each of two engines, with two records for its barrier:
///
///   line                      time  stall  duration
///   1  global_load_dword      110   6      10        after 10 cycles of start-up
///   2  s_waitcnt vmcnt(0)     120   100    100
///   3  s_barrier              220   0      4         and 224, 36, 36
///   4  v_mfma_f32_4x4x1f32    268   0      8         after 8 idle cycles
///   5  s_endpgm               276   0      4         and the wave ends at 330
///
/// Engine 1's clock is 50 cycles behind, so its wave in fact starts 50 cycles later.
TraceFiles smallTrace();

/// Returns the path of the folder `name`.
std::filesystem::path writeTrace(TempFolder& parent, const TraceFiles& files,
                                 const std::string& name = "trace");

/// Replaces the first `old`, which must be there.
void replaceIn(std::string& text, std::string_view old, std::string_view with);

/// The costs that are not zero, by the names of their parts.
std::map<std::string, double> namedCosts(const Listing& listing, std::span<const double> costs);

bool hasNote(const Profile& profile, std::string_view text);

}  // namespace hone::test
