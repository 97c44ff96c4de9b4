// SPDX-License-Identifier: MIT
// Functions of each lane, under a policy that trades accuracy for speed: exp<fast_maths>(x).
// docs/precision.md gives the bounds.

#ifndef HONE_VEC_MATHS_H
#define HONE_VEC_MATHS_H

#include <hone/vec/approximations.h>

namespace hone {

/// A function that has no variant for a policy and a type takes that of the policy before it.
enum maths_policy {
    accurate_maths,     ///< the compiler's library, or what comes as close in float16
    fast_maths,         ///< the device's instructions for float
    approximate_maths,  ///< arithmetic on pairs of 16-bit floats
    rough_maths,        ///< less of that
};

// The policy of a call that names none.
#ifndef HONE_MATHS
#define HONE_MATHS accurate_maths
#endif

#if HONE_CUDA
#define HONE_INSTRUCTION_(name, ptx, amd)   \
    HONE_FUNCTION float name(float x_) {    \
        asm(ptx ".f32 %0, %0;" : "+f"(x_)); \
        return x_;                          \
    }
#else
#define HONE_INSTRUCTION_(name, ptx, amd) \
    HONE_FUNCTION float name(float x_) {  \
        return amd(x_);                   \
    }
#endif
HONE_INSTRUCTION_(fast_exp2_, "ex2.approx.ftz", __builtin_amdgcn_exp2f)
HONE_INSTRUCTION_(fast_log2_, "lg2.approx.ftz", __builtin_amdgcn_logf)
HONE_INSTRUCTION_(fast_sin_, "sin.approx.ftz", __sinf)
HONE_INSTRUCTION_(fast_cos_, "cos.approx.ftz", __cosf)
HONE_INSTRUCTION_(fast_rcp_, "rcp.approx.ftz", __builtin_amdgcn_rcpf)
HONE_INSTRUCTION_(fast_rsqrt_, "rsqrt.approx.ftz", __builtin_amdgcn_rsqf)
HONE_INSTRUCTION_(fast_sqrt_, "sqrt.approx.ftz", __builtin_amdgcn_sqrtf)
HONE_FUNCTION float fast_exp_(float x_) {
    return fast_exp2_(x_ * 1.44269504f);
}
HONE_FUNCTION float fast_log_(float x_) {
    return fast_log2_(x_) * 0.69314718f;
}
#if HONE_CUDA_ARCH >= 750
HONE_INSTRUCTION_(fast_tanh_, "tanh.approx", )
#else
HONE_FUNCTION float fast_tanh_(float x_) {
    return ::tanhf(x_);
}
#endif

/// sin(x + shift * pi) for a float16, whose small range needs no more than two steps to reduce.
HONE_FUNCTION float sine_of_float16_(float x_, float shift_) {
    const float rounder_ = 3 << 22;
    const float sum_ =
        (shift_ == 0 ? x_ * 0.318309886f : ::fmaf(x_, 0.318309886f, shift_)) + rounder_;
    const float half_turns_ = sum_ - rounder_ - shift_;
    const float rest_ = ::fmaf(half_turns_, 8.74227766e-8f, ::fmaf(half_turns_, -3.14159274f, x_));
    const float square_ = rest_ * rest_;
    const float series_ =
        ((square_ * (1.0f / 362880) - 1.0f / 5040) * square_ + 1.0f / 120) * square_ - 1.0f / 6;
    return hone_float_from_bits(hone_float_bits(::fmaf(series_ * square_, rest_, rest_)) ^
                                hone_float_bits(sum_) << 31);
}

template <class T_>
constexpr bool is_float16_ = same_<T_, hone_float16>;

// `for_float16` is the accurate policy's float, to be rounded to float16. `approximated` says
// whether T_ has `approximation`, a member of approximations_.
#define HONE_MATHS_(name, operation, accurate, fast, for_float16, approximated, approximation) \
    template <maths_policy policy_, class Result_>                                             \
    struct operation {                                                                         \
        template <class T_>                                                                    \
        static HONE_FUNCTION T_ lane_(T_ x_) {                                                 \
            static_assert(is_float_<T_>, "cast the integers to a float type");                 \
            if constexpr (policy_ != accurate_maths && same_<T_, float>)                       \
                return fast;                                                                   \
            else if constexpr (is_float16_<Result_>)                                           \
                return for_float16;                                                            \
            else                                                                               \
                return accurate;                                                               \
        }                                                                                      \
        template <class T_>                                                                    \
        static constexpr bool paired_ = policy_ >= approximate_maths && (approximated);        \
        template <class T_>                                                                    \
        static HONE_FUNCTION hone_uint32 pair_(hone_uint32 x_) {                               \
            return approximations_<T_>::approximation(approximations_<T_>::from_bits_(x_))     \
                .pair_(0);                                                                     \
        }                                                                                      \
    };                                                                                         \
    template <maths_policy policy_ = HONE_MATHS, class T_, int N_>                             \
    HONE_FUNCTION vec<T_, N_> name(const vec<T_, N_>& x_) {                                    \
        return apply_<operation<policy_, T_>>(x_);                                             \
    }
#define HONE_FAST_(name, operation, fast, for_float16) \
    HONE_MATHS_(name, operation, ::name(x_), fast, for_float16, false, none_)
#define HONE_ACCURATE_(name, operation) HONE_FAST_(name, operation, ::name(x_), ::name(x_))

HONE_MATHS_(rcp, rcp_of_, 1 / x_, fast_rcp_(x_), fast_rcp_(x_), is_16_bit_float_<T_>, rcp_)
HONE_MATHS_(rsqrt, rsqrt_of_, hone_rsqrt(x_), fast_rsqrt_(x_), fast_rsqrt_(x_),
            is_16_bit_float_<T_>, rsqrt_)
HONE_MATHS_(sqrt, sqrt_of_, ::sqrt(x_), fast_sqrt_(x_), fast_sqrt_(x_), is_16_bit_float_<T_>, sqrt_)
HONE_MATHS_(sin, sin_of_, ::sin(x_), fast_sin_(x_), sine_of_float16_(x_, 0), is_16_bit_float_<T_>,
            sin_)
HONE_MATHS_(cos, cos_of_, ::cos(x_), fast_cos_(x_), sine_of_float16_(x_, 0.5f),
            is_16_bit_float_<T_>, cos_)
HONE_MATHS_(exp, exp_of_, ::exp(x_), fast_exp_(x_), fast_exp_(x_), is_16_bit_float_<T_>,
            template exp_<policy_ == rough_maths>)
HONE_MATHS_(log, log_of_, ::log(x_), fast_log_(x_), fast_log_(x_), is_float16_<T_>, log_)
HONE_MATHS_(asin, asin_of_, ::asin(x_), ::asin(x_), ::asin(x_), is_float16_<T_>, asin_)
HONE_MATHS_(acos, acos_of_, ::acos(x_), ::acos(x_), ::acos(x_), is_float16_<T_>, acos_)
HONE_FAST_(exp2, exp2_of_, fast_exp2_(x_), fast_exp2_(x_))
HONE_FAST_(log2, log2_of_, fast_log2_(x_), fast_log2_(x_))
HONE_FAST_(tanh, tanh_of_, fast_tanh_(x_), ::tanh(x_))
HONE_ACCURATE_(tan, tan_of_)
HONE_ACCURATE_(atan, atan_of_)
HONE_ACCURATE_(erf, erf_of_)
HONE_ACCURATE_(floor, floor_of_)
HONE_ACCURATE_(ceil, ceil_of_)
HONE_ACCURATE_(rint, rint_of_)
HONE_ACCURATE_(trunc, trunc_of_)

struct power_ : unpaired_ {
    template <class T_>
    static HONE_FUNCTION T_ lane_(T_ a_, T_ b_) {
        return ::pow(a_, b_);
    }
};
HONE_OF_TWO_(pow, power_)

}  // namespace hone

#endif
