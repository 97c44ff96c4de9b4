#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The tones that tell equals apart, in the order of use.
inline constexpr std::array distinctTones{Tone::Plain, Tone::Best,   Tone::Second,
                                          Tone::Third, Tone::Fourth, Tone::Fifth};

/// The part of a curve, in rising x, that is in view, with its neighbour at either end. Of the
/// marks that share a pixel, the lowest, the highest and the last stay, so that no peak is lost.
std::vector<Mark> thinnedCurve(std::span<const Mark> curve, const Scale& view, int pixels);

}  // namespace hone
