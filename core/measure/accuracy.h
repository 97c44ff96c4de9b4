#pragma once

#include <array>

#include "core/data/types.h"

namespace hone {

/// The largest absolute and relative error, the RMS error, and that over the RMS of the reference.
using Errors = std::array<double, 4>;

/// Elements that agree have no error, also as NaNs or infinities; other pairs with one of those
/// have an infinite one. Where the reference is 0, the relative error is relative to the
/// reference's RMS. Elements where `mask` is 0 are not looked at.
Errors measureErrors(const ArrayView& found, const ArrayView& reference, const std::uint8_t* mask);

}  // namespace hone
