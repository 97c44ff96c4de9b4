// SPDX-License-Identifier: MIT
// 16- and 8-bit floats for portable kernels and for hone/vec.h. After this header, float64,
// float32, float16, half, bfloat16, float8_e4m3 and float8_e5m2 name types, so a parameter can
// choose one. Include a vendor's header, such as cuda_fp16.h, before it; its type is then __half.
//
// Conversions round once, to the nearest and ties to even. The 8-bit types saturate, at infinity
// too. A NaN stays a NaN.

#ifndef HONE_STORAGE_H
#define HONE_STORAGE_H

#include <hone/storage/formats.h>

// A number of any of those types as another.
#define hone_convert(type, value) hone_narrow_((type*)0, hone_widen(value))

// These are macros because OpenCL has taken two of the names for types of its own.
#define float64 double
#define float32 float
#define float16 hone_float16
#define half hone_float16
#define bfloat16 hone_bfloat16
#define float8_e4m3 hone_float8_e4m3
#define float8_e5m2 hone_float8_e5m2

#endif
