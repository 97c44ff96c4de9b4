// SPDX-License-Identifier: MIT
// Several numbers that one instruction moves. The lanes of float2, float4, double2, int2, int4,
// uint2 and uint4 are .x, .y, .z and .w everywhere; only OpenCL has operators for them.

#ifndef HONE_PORTABLE_VECTORS_H
#define HONE_PORTABLE_VECTORS_H

#include <hone/portable/language.h>

#if HONE_OPENCL
#define hone_float2(x, y) ((float2)((float)(x), (float)(y)))
#define hone_float4(x, y, z, w) ((float4)((float)(x), (float)(y), (float)(z), (float)(w)))
#define hone_double2(x, y) ((double2)((double)(x), (double)(y)))
#define hone_int2(x, y) ((int2)((int)(x), (int)(y)))
#define hone_int4(x, y, z, w) ((int4)((int)(x), (int)(y), (int)(z), (int)(w)))
#define hone_uint2(x, y) ((uint2)((uint)(x), (uint)(y)))
#define hone_uint4(x, y, z, w) ((uint4)((uint)(x), (uint)(y), (uint)(z), (uint)(w)))
#else
#define hone_float2(x, y) make_float2(x, y)
#define hone_float4(x, y, z, w) make_float4(x, y, z, w)
#define hone_double2(x, y) make_double2(x, y)
#define hone_int2(x, y) make_int2(x, y)
#define hone_int4(x, y, z, w) make_int4(x, y, z, w)
#define hone_uint2(x, y) make_uint2(x, y)
#define hone_uint4(x, y, z, w) make_uint4(x, y, z, w)
#endif

// A vector whose width, a power of two, can be a parameter: typedef HONE_PACK(float, width) Pack;
#define HONE_PACK(type, lanes)                    \
    struct HONE_ALIGNED(sizeof(type) * (lanes)) { \
        type at[lanes];                           \
    }

// A vector or pack at the address of its first lane, which must be a multiple of its size.
#define hone_load(type, address) (*(HONE_GLOBAL const type*)(address))
#define hone_store(type, address, value) ((void)(*(HONE_GLOBAL type*)(address) = (value)))
#define hone_load_shared(type, address) (*(HONE_LOCAL const type*)(address))
#define hone_store_shared(type, address, value) ((void)(*(HONE_LOCAL type*)(address) = (value)))

#endif
