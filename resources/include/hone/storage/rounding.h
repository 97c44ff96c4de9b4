// SPDX-License-Identifier: MIT
// Conversions in integer arithmetic, for devices that have no instruction for them.

#ifndef HONE_STORAGE_ROUNDING_H
#define HONE_STORAGE_ROUNDING_H

#include <hone/portable/maths.h>

// The bits of `x_` in a format of `width_` bits, `fraction_` of them after the point. Larger
// magnitudes than the format has become the code `overflow_`.
HONE_FUNCTION hone_uint32 hone_encode_(float x_, int width_, int fraction_, hone_uint32 overflow_) {
    const hone_uint32 sign_ = hone_float_bits(x_) >> 31 << (width_ - 1);
    const hone_uint32 magnitude_ = hone_float_bits(x_) & 0x7FFFFFFFu;
    if (magnitude_ > 0x7F800000u) return (1u << (width_ - 1)) - 1;
    const int bias_ = (1 << (width_ - fraction_ - 2)) - 1;
    const int own_field_ = max((int)(magnitude_ >> 23), 1);
    const hone_uint32 digits_ = magnitude_ - ((hone_uint32)(own_field_ - 1) << 23);
    const int field_ = own_field_ - 127 + bias_;
    const int dropped_ = min(23 - fraction_ + max(1 - field_, 0), 25);
    const hone_uint32 kept_ =
        (digits_ + (1u << (dropped_ - 1)) - 1 + (digits_ >> dropped_ & 1)) >> dropped_;
    // The leading digit, and any carry, add to the exponent.
    return sign_ | min(((hone_uint32)max(field_ - 1, 0) << fraction_) + kept_, overflow_);
}

// e4m3 has no infinity, and one magnitude that is a NaN.
HONE_FUNCTION float hone_decode_e4m3_(hone_uint32 bits_) {
    const hone_uint32 code_ = bits_ & 0x7F;
    const float magnitude_ =
        code_ < 8
            ? (float)code_ / 512
            : hone_float_from_bits(code_ == 0x7F ? 0x7FC00000u : (code_ << 20) + (120u << 23));
    return hone_float_from_bits(hone_float_bits(magnitude_) | bits_ >> 7 << 31);
}

#if HONE_HAS_DOUBLE
// Truncates, and sets the last bit if anything was lost. Rounding that to a shorter format gives
// what rounding `x_` itself would, since it can no longer be mistaken for a tie.
HONE_FUNCTION float hone_round_to_odd_(double x_) {
    const float nearest_ = (float)x_;
    const double back_ = nearest_;
    if (back_ == x_ || x_ != x_) return nearest_;
    return hone_float_from_bits((hone_float_bits(nearest_) - (fabs(back_) > fabs(x_) ? 1 : 0)) | 1);
}
#endif

#endif
