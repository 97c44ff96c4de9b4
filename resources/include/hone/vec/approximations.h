// SPDX-License-Identifier: MIT
// Functions of 16-bit floats from paired arithmetic and their bits alone, since a GPU has many
// more units for those than for its special functions. docs/precision.md gives ranges and bounds.
//
// Each polynomial is a minimax fit, whose rounded coefficients were then moved by a few last places
// to where the largest error over the range is least. The seeds were found by the same search.

#ifndef HONE_VEC_APPROXIMATIONS_H
#define HONE_VEC_APPROXIMATIONS_H

#include <hone/vec/operators.h>

namespace hone {

template <class T_>
struct approximations_ {
    using Pair_ = vec<T_, 2>;
    static constexpr bool is_half_ = same_<T_, hone_float16>;
    static constexpr int fraction_ = is_half_ ? 10 : 7;
    static constexpr hone_uint32 bias_ = is_half_ ? 15 : 127;
    static constexpr hone_uint32 both_ = 0x10001;
    /// Adding this rounds to a whole number, which the last bits of the sum then hold.
    static constexpr float rounder_ = 3 << (fraction_ - 1);
    static constexpr hone_uint32 rounder_bits_ =
        ((bias_ + fraction_) << fraction_) + (1 << (fraction_ - 1));

    static HONE_FUNCTION Pair_ from_bits_(hone_uint32 word_) {
        Pair_ result_;
        result_.set_pair_(0, word_);
        return result_;
    }

    /// The first constant for float16, and the second for bfloat16.
    static HONE_FUNCTION Pair_ either_(float first_, float second_) {
        return Pair_(is_half_ ? first_ : second_);
    }

    static HONE_FUNCTION Pair_ rcp_(Pair_ x_) {
        // Negating the bits negates the logarithm. A borrow from the other lane is within the
        // bound.
        const Pair_ seed_ = from_bits_((is_half_ ? 0x7792 : 0x7EF5) * both_ - x_.pair_(0));
        return seed_ * fma(-x_, seed_, either_(2.001953125f, 2));
    }

    /// About 0.79 / sqrt(x), the scale at which Newton's step needs no halving.
    static HONE_FUNCTION Pair_ root_seed_(Pair_ x_) {
        return from_bits_((is_half_ ? 0x5858 : 0x5F0A) * both_ -
                          (x_.pair_(0) >> 1 & 0x3FFF * both_));
    }
    static HONE_FUNCTION Pair_ root_step_(Pair_ x_) {
        return fma(-(x_ * root_seed_(x_)), root_seed_(x_), Pair_(1.890625f));
    }
    static HONE_FUNCTION Pair_ rsqrt_(Pair_ x_) { return root_seed_(x_) * root_step_(x_); }
    static HONE_FUNCTION Pair_ sqrt_(Pair_ x_) { return x_ * root_seed_(x_) * root_step_(x_); }

    /// The angle in turns, from -1/2 to 1/2.
    static HONE_FUNCTION Pair_ turns_(Pair_ x_) {
        const Pair_ per_radian_(0.15915494f);
        return fma(x_, per_radian_, Pair_(rounder_) - fma(x_, per_radian_, Pair_(rounder_)));
    }

    static HONE_FUNCTION Pair_ cos_(Pair_ x_) {
        const Pair_ square_ = turns_(x_) * turns_(x_);
        Pair_ sum_ = fma(either_(-59.6875f, -60), square_, either_(61.125f, 61));
        sum_ = fma(sum_, square_, either_(-19.546875f, -19.5f));
        return fma(sum_, square_, either_(0.998046875f, 0.99609375f));
    }

    static HONE_FUNCTION Pair_ sin_(Pair_ x_) {
        const Pair_ square_ = turns_(x_) * turns_(x_);
        Pair_ sum_ = fma(either_(-56.0625f, -56), square_, either_(77.9375f, 78));
        sum_ = fma(sum_, square_, either_(-41.09375f, -41.25f));
        return turns_(x_) * fma(sum_, square_, either_(6.27734375f, 6.3125f));
    }

    /// Takes x / ln(2), in fixed point, for the result's bits. The offsets centre the error.
    static HONE_FUNCTION Pair_ rough_exp_(Pair_ x_) {
        if constexpr (is_half_) {
            const Pair_ fixed_ = fma(x_, Pair_(32 * 1.44269504f), Pair_(1024 + 32 * 15 - 1));
            const Pair_ limited_ = min(max(fixed_, Pair_(1024)), Pair_(1024 + 32 * 31));
            return from_bits_((limited_.pair_(0) - 0x6400 * both_) << 5);
        } else {  // whose digits cannot even hold the exponent
            const vec<float, 2> wide_ = min(max(x_, Pair_(-88)), Pair_(88.5f));
            const vec<float, 2> fixed_ = fma(wide_, 128 * 1.44269504f, (1 << 23) + 128 * 127 - 5);
            return from_bits_(
                __byte_perm(hone_float_bits(fixed_[0]), hone_float_bits(fixed_[1]), 0x5410));
        }
    }

    template <bool rough_>
    static HONE_FUNCTION Pair_ exp_(Pair_ x_) {
        if (rough_) return rough_exp_(x_);
        // At float16's limits the power of two becomes 0 and infinity. bfloat16's are the
        // rounder's.
        x_ = min(max(x_, either_(-10.5f, -44)), either_(11, 44));
        const Pair_ log2e_(1.44269504f);
        const Pair_ whole_ = fma(x_, log2e_, Pair_(rounder_));
        Pair_ rest_ = fma(x_, log2e_, Pair_(rounder_) - whole_);
        if constexpr (!is_half_)
            rest_ = fma(x_, Pair_(1.44269504f - 1.4453125f), rest_);  // what log2e_ lost
        const Pair_ power_ =
            from_bits_((whole_.pair_(0) + (bias_ - rounder_bits_) * both_) << fraction_);
        const Pair_ slope_ = fma(either_(0.2381591796875f, 0.2392578125f), rest_,
                                 either_(0.70263671875f, 0.703125f));
        return fma(slope_, rest_, Pair_(1.0f)) * power_;
    }

    // The rest are for float16 only.

    static HONE_FUNCTION Pair_ log_(Pair_ x_) {
        // Splits x into a power of two and a factor between sqrt(1/2), which is 0x39A8, and
        // sqrt(2).
        const hone_uint32 moved_ = (x_.pair_(0) & 0x7FFF * both_) + (0x3C00 - 0x39A8) * both_;
        const Pair_ rest_ = from_bits_((moved_ & 0x3FF * both_) + 0x39A8 * both_) - Pair_(1.0f);
        const Pair_ whole_ = from_bits_((moved_ >> 10 & 0x1F * both_) | rounder_bits_ * both_) -
                             Pair_(rounder_ + bias_);
        const Pair_ sum_ =
            fma(fma(Pair_(0.307861328125f), rest_, Pair_(-0.5234375f)), rest_, Pair_(1.001953125f));
        return fma(whole_, Pair_(0.69314718f), rest_ * sum_);
    }

    static HONE_FUNCTION Pair_ asin_(Pair_ x_) {
        const Pair_ size_ = abs(x_);
        const Pair_ sum_ = fma(fma(Pair_(-0.0514f), size_, Pair_(0.2055f)), size_, Pair_(-1.5705f));
        const Pair_ angle_ = fma(sqrt_(Pair_(1.0f) - size_), sum_, Pair_(1.57079633f));
        return from_bits_(angle_.pair_(0) ^ (x_.pair_(0) & 0x8000 * both_));
    }

    static HONE_FUNCTION Pair_ acos_(Pair_ x_) { return Pair_(1.57079633f) - asin_(x_); }
};

}  // namespace hone

#endif
