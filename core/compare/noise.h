#pragma once

#include <cmath>
#include <span>

#include "core/store/records.h"

namespace hone {

/// A value of an objective, with what is known of its noise. Both noises are relative to it.
struct NoisyValue {
    /// NaN where there is none.
    double value = NAN;
    /// Half the 95% interval of its own samples; NaN with only one.
    double error = NAN;
    /// By how much another process may differ, however tight both intervals are.
    double drift = 0;
};

/// What a sample's clock was around.
enum class Clocked : std::uint8_t { Launch, Reps };

NoisyValue observeTime(const Estimate& time, Clocked clocked, bool onCpu);
/// Of the run's objective. A result outside the final round was timed with less care.
NoisyValue observeObjective(const Run& run, const Result& result, Clocked clocked, bool finalist);

/// Of several runs of the same code, whose spread then is the error.
NoisyValue combineRepeats(std::span<const NoisyValue> repeats);

/// The relative gap that chance rarely exceeds in any of so many comparisons.
double noiseBetween(const NoisyValue& first, const NoisyValue& second, std::size_t comparisons);

}  // namespace hone
