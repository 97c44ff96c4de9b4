#pragma once

#include <chrono>

#include "core/base/text.h"

namespace hone {

class Stopwatch {
public:
    [[nodiscard]] Seconds elapsed() const { return Clock::now() - m_start; }

    /// The time so far; then starts again.
    Seconds lap() {
        const Seconds time = elapsed();
        m_start = Clock::now();
        return time;
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_start = Clock::now();
};

}  // namespace hone
