#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace hone {

enum class Status : std::uint8_t { Ok, Wrong, CompileError, LaunchError, Crash, Timeout };
inline constexpr std::array<std::string_view, 6> statusNames{
    "ok", "wrong", "compile_error", "launch_error", "crash", "timeout"};

/// What keeps more blocks from sharing a multiprocessor.
enum class Limiter : std::uint8_t { Unknown, Threads, Registers, SharedMemory, Blocks };
inline constexpr std::array<std::string_view, 5> limiterNames{"", "threads", "registers",
                                                              "shared memory", "blocks"};

inline std::string_view nameOf(Status status) {
    return statusNames.at(static_cast<std::size_t>(status));
}

inline std::string_view nameOf(Limiter limiter) {
    return limiterNames.at(static_cast<std::size_t>(limiter));
}

/// All launches of one step in one run of a sequence, each timed by itself.
struct StepTime {
    std::string entry;
    unsigned launches = 0;
    double milliseconds = 0;
};

/// A time and half the width of its 95% interval, in milliseconds. One sample has a NaN error.
struct Estimate {
    double value = 0;
    double error = 0;
};

}  // namespace hone
