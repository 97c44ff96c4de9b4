// SPDX-License-Identifier: MIT
// The maths that the languages spell differently. sqrt, exp, log, pow, sin, fma, fabs, fmin, floor,
// min, max and the like are overloaded in all of them, and need no help.

#ifndef HONE_PORTABLE_MATHS_H
#define HONE_PORTABLE_MATHS_H

#include <hone/portable/language.h>

#if HONE_OPENCL
#define hone_rsqrt(x) rsqrt(x)
#define hone_popcount(x) ((int)popcount((hone_uint32)(x)))
#define hone_leading_zeros(x) ((int)clz((hone_uint32)(x)))
#define hone_float_bits(x) as_uint((float)(x))
#define hone_float_from_bits(x) as_float((hone_uint32)(x))
#define hone_double_bits(x) as_ulong((double)(x))
#define hone_double_from_bits(x) as_double((hone_uint64)(x))
// In float, with the accuracy of the device's own instructions.
#define hone_fast_exp(x) native_exp((float)(x))
#define hone_fast_log(x) native_log((float)(x))
#define hone_fast_sin(x) native_sin((float)(x))
#define hone_fast_cos(x) native_cos((float)(x))
#define hone_fast_divide(x, y) native_divide((float)(x), (float)(y))
#else
HONE_FUNCTION float hone_rsqrt(float x_) {
    return rsqrtf(x_);
}
HONE_FUNCTION double hone_rsqrt(double x_) {
    return rsqrt(x_);
}
#define hone_popcount(x) ((int)__popc(x))
#define hone_leading_zeros(x) ((int)__clz((int)(x)))
#define hone_float_bits(x) __float_as_uint(x)
#define hone_float_from_bits(x) __uint_as_float(x)
#define hone_double_bits(x) ((hone_uint64)__double_as_longlong(x))
#define hone_double_from_bits(x) __longlong_as_double((hone_int64)(x))
#define hone_fast_exp(x) __expf(x)
#define hone_fast_log(x) __logf(x)
#define hone_fast_sin(x) __sinf(x)
#define hone_fast_cos(x) __cosf(x)
#define hone_fast_divide(x, y) __fdividef(x, y)
#endif

#define hone_clamp(x, low, high) min(max(x, low), high)

#endif
