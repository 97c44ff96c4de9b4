// SPDX-License-Identifier: MIT
// The short floats, and the best way that each device has to convert them.
//
// hone_widen(x) is exact, and gives a float, or a double for a double or an int.
// hone_narrow_(tag, x) rounds a float or a double to the type that `tag` points to.

#ifndef HONE_STORAGE_FORMATS_H
#define HONE_STORAGE_FORMATS_H

#include <hone/storage/rounding.h>

#if HONE_OPENCL
#define HONE_SHORT_FLOAT_(name, word) \
    typedef struct {                  \
        word bits_;                   \
    } name
#else
#define HONE_SHORT_FLOAT_(name, word)                                          \
    struct name {                                                              \
        word bits_;                                                            \
        name() = default;                                                      \
        template <class T_>                                                    \
        HONE_FUNCTION explicit name(T_ x_) : name(hone_make_((name*)0, x_)) {} \
        HONE_FUNCTION operator float() const;                                  \
    }
#endif
HONE_SHORT_FLOAT_(hone_float16, hone_uint16);
HONE_SHORT_FLOAT_(hone_bfloat16, hone_uint16);
HONE_SHORT_FLOAT_(hone_float8_e4m3, hone_uint8);
HONE_SHORT_FLOAT_(hone_float8_e5m2, hone_uint8);

// hone_pack_(tag, low, high) rounds two floats with one instruction, where there is one.
#define HONE_DEFINE_PACK_(name, word, result, instruction)                       \
    HONE_FUNCTION word hone_pack_(name*, float low_, float high_) {              \
        word bits_;                                                              \
        asm(instruction " %0, %1, %2;" : result(bits_) : "f"(high_), "f"(low_)); \
        return bits_;                                                            \
    }

#if HONE_CUDA_ARCH >= 800
HONE_DEFINE_PACK_(hone_float16, hone_uint32, "=r", "cvt.rn.f16x2.f32")
HONE_DEFINE_PACK_(hone_bfloat16, hone_uint32, "=r", "cvt.rn.bf16x2.f32")

// Unlike the paired instruction, this one is folded away for a constant.
HONE_FUNCTION hone_uint16 hone_to_bfloat16_(float x_) {
    hone_uint16 bits_;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits_) : "f"(x_));
    return bits_;
}
#else
#define hone_to_bfloat16_(x) hone_encode_(x, 16, 7, 0x7F80)
#endif

HONE_FUNCTION hone_uint16 hone_to_float16_(float x_) {
    hone_uint16 bits_;
#if HONE_OPENCL  // these need no extension
    vstore_half_rte(x_, 0, (half*)&bits_);
#elif HONE_CUDA
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits_) : "f"(x_));
#else
    bits_ = __builtin_bit_cast(hone_uint16, (_Float16)x_);
#endif
    return bits_;
}

HONE_FUNCTION float hone_from_float16_(hone_uint16 bits_) {
#if HONE_OPENCL
    return vload_half(0, (const half*)&bits_);
#elif HONE_CUDA
    float x_;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x_) : "h"(bits_));
    return x_;
#else
    return __builtin_bit_cast(_Float16, bits_);
#endif
}

#if HONE_CUDA_ARCH >= 890
HONE_DEFINE_PACK_(hone_float8_e4m3, hone_uint16, "=h", "cvt.rn.satfinite.e4m3x2.f32")
HONE_DEFINE_PACK_(hone_float8_e5m2, hone_uint16, "=h", "cvt.rn.satfinite.e5m2x2.f32")

// Two e4m3 as two float16.
HONE_FUNCTION hone_uint32 hone_unpack_e4m3_(hone_uint16 pair_) {
    hone_uint32 bits_;
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(bits_) : "h"(pair_));
    return bits_;
}
#define hone_to_e4m3_(x) hone_pack_((hone_float8_e4m3*)0, x, 0)
#define hone_to_e5m2_(x) hone_pack_((hone_float8_e5m2*)0, x, 0)
#define hone_from_e4m3_(bits) hone_from_float16_((hone_uint16)hone_unpack_e4m3_(bits))
#else
#define hone_to_e4m3_(x) hone_encode_(x, 8, 3, 0x7E)
#define hone_to_e5m2_(x) hone_encode_(x, 8, 2, 0x7B)
#define hone_from_e4m3_(bits) hone_decode_e4m3_(bits)
#endif

// These two are the upper halves of longer formats.
#define hone_from_bfloat16_(bits) hone_float_from_bits((hone_uint32)(bits) << 16)
#define hone_from_e5m2_(bits) hone_from_float16_((hone_uint16)((bits) << 8))

#define HONE_DEFINE_CONVERSIONS_(name, encode, decode)        \
    HONE_OVERLOADED float hone_widen(name x_) {               \
        return decode(x_.bits_);                              \
    }                                                         \
    HONE_OVERLOADED name hone_narrow_(name* tag_, float x_) { \
        name result_;                                         \
        result_.bits_ = encode(x_);                           \
        return result_;                                       \
    }
HONE_DEFINE_CONVERSIONS_(hone_float16, hone_to_float16_, hone_from_float16_)
HONE_DEFINE_CONVERSIONS_(hone_bfloat16, hone_to_bfloat16_, hone_from_bfloat16_)
HONE_DEFINE_CONVERSIONS_(hone_float8_e4m3, hone_to_e4m3_, hone_from_e4m3_)
HONE_DEFINE_CONVERSIONS_(hone_float8_e5m2, hone_to_e5m2_, hone_from_e5m2_)
HONE_OVERLOADED float hone_widen(float x_) {
    return x_;
}
HONE_OVERLOADED float hone_narrow_(float* tag_, float x_) {
    return x_;
}

#if HONE_HAS_DOUBLE
HONE_OVERLOADED double hone_widen(double x_) {
    return x_;
}
HONE_OVERLOADED double hone_widen(int x_) {
    return x_;
}
HONE_OVERLOADED double hone_narrow_(double* tag_, double x_) {
    return x_;
}
HONE_OVERLOADED double hone_narrow_(double* tag_, float x_) {
    return x_;
}
HONE_OVERLOADED float hone_narrow_(float* tag_, double x_) {
    return (float)x_;
}

#define HONE_DEFINE_FROM_DOUBLE_(name)                         \
    HONE_OVERLOADED name hone_narrow_(name* tag_, double x_) { \
        return hone_narrow_(tag_, hone_round_to_odd_(x_));     \
    }
HONE_DEFINE_FROM_DOUBLE_(hone_bfloat16)
HONE_DEFINE_FROM_DOUBLE_(hone_float8_e4m3)
HONE_DEFINE_FROM_DOUBLE_(hone_float8_e5m2)
#if HONE_CUDA
HONE_FUNCTION hone_float16 hone_narrow_(hone_float16*, double x_) {
    hone_float16 result_;
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(result_.bits_) : "d"(x_));
    return result_;
}
#else
HONE_DEFINE_FROM_DOUBLE_(hone_float16)
#endif
#endif

#if !HONE_OPENCL
HONE_FUNCTION hone_float16::operator float() const {
    return hone_widen(*this);
}
HONE_FUNCTION hone_bfloat16::operator float() const {
    return hone_widen(*this);
}
HONE_FUNCTION hone_float8_e4m3::operator float() const {
    return hone_widen(*this);
}
HONE_FUNCTION hone_float8_e5m2::operator float() const {
    return hone_widen(*this);
}

// The other integers.
template <class T_>
HONE_FUNCTION double hone_widen(T_ x_) {
    return (double)x_;
}

template <class To_, class From_>
HONE_FUNCTION To_ hone_make_(To_* tag_, From_ x_) {
    return hone_narrow_(tag_, hone_widen(x_));
}
#endif

#endif
