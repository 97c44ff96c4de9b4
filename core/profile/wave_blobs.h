#pragma once

#include <span>
#include <string>

#include "core/profile/waves.h"

/// Waves as the database holds them. A blob is a run of integers, each zigzag-coded and written in
/// LEB128, as Protocol Buffers' sint64 is. They repeat in these groups:
///
///   states      state, cycles
///   executions  time since the previous one (or since 0), instruction, stall, duration
///   waits       instruction, n, then the n instructions that it waits for
///   events      time since the previous one (or since 0), engine, compute unit, 1 for a start
///
/// Unpacking throws InputError for what packing cannot have written.
namespace hone {

/// No time or span of a wave is further from zero, so sums of a few cannot overflow.
inline constexpr std::int64_t mostCycles = std::int64_t{1} << 52;

std::string packed(std::span<const WaveStretch> states);
std::string packed(std::span<const Execution> executions);
std::string packed(std::span<const Wait> waits);
std::string packed(std::span<const WaveEvent> events);

std::vector<WaveStretch> unpackStates(std::string_view blob);
std::vector<Execution> unpackExecutions(std::string_view blob, std::size_t instructionCount);
std::vector<Wait> unpackWaits(std::string_view blob, std::size_t instructionCount);
std::vector<WaveEvent> unpackEvents(std::string_view blob);

}  // namespace hone
