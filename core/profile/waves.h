#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

/// The waves of a thread trace. Times are in cycles, on one clock for all shader engines.
/// Instructions are positions in Listing::instructions.
namespace hone {

enum class WaveState : std::uint8_t { Empty, Idle, Executing, Waiting, Stalled };
inline constexpr std::array<std::string_view, 5> waveStateNames{"empty", "idle", "executing",
                                                                "waiting", "stalled"};

struct WaveStretch {
    WaveState state = WaveState::Empty;
    std::int64_t cycles = 0;
};

struct Execution {
    std::int64_t time = 0;
    std::uint32_t instruction = 0;
    std::uint32_t stall = 0;
    /// With the stall.
    std::uint32_t duration = 0;
};

struct Wait {
    std::uint32_t instruction = 0;
    /// The memory operations that it waits for.
    std::vector<std::uint32_t> awaited;
};

struct Wave {
    int engine = 0;
    int computeUnit = 0;
    int simd = 0;
    int slot = 0;
    std::int64_t begin = 0;
    std::int64_t end = 0;
    /// One after another, from `begin`.
    std::vector<WaveStretch> states;
    std::vector<Execution> executions;
    std::vector<Wait> waits;
};

/// A wave's start or end anywhere on a shader engine, traced or not.
struct WaveEvent {
    std::int64_t time = 0;
    int engine = 0;
    int computeUnit = 0;
    bool starts = false;
};

struct Waves {
    std::vector<Wave> traced;
    /// In the order of time.
    std::vector<WaveEvent> occupancy;
};

}  // namespace hone
