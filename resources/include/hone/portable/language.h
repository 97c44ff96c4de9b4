// SPDX-License-Identifier: MIT
// Which compiler this is, and how it spells declarations.

#ifndef HONE_PORTABLE_LANGUAGE_H
#define HONE_PORTABLE_LANGUAGE_H

// Exactly one of HONE_OPENCL, HONE_CUDA and HONE_HIP is 1. HIP source on NVIDIA counts as CUDA.
#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
#define HONE_OPENCL 1
#define HONE_CUDA 0
#define HONE_HIP 0
#elif defined(__CUDACC__)
#define HONE_OPENCL 0
#define HONE_CUDA 1
#define HONE_HIP 0
#elif defined(__HIP__)
#define HONE_OPENCL 0
#define HONE_CUDA 0
#define HONE_HIP 1
#else
#error "Hone's device headers need a CUDA, HIP or OpenCL compiler"
#endif

// Whether inline PTX works.
#if HONE_CUDA || defined(__NV_CL_C_VERSION) || defined(cl_nv_pragma_unroll)
#define HONE_PTX 1
#else
#define HONE_PTX 0
#endif

// 900 for CUDA on sm_90, and 0 for the other compilers.
#if HONE_CUDA && defined(__CUDA_ARCH__)
#define HONE_CUDA_ARCH __CUDA_ARCH__
#else
#define HONE_CUDA_ARCH 0
#endif

#if !HONE_OPENCL
#define HONE_HAS_DOUBLE 1
#elif defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define HONE_HAS_DOUBLE 1
#else
#define HONE_HAS_DOUBLE 0
#endif

#if HONE_OPENCL
#define HONE_KERNEL __kernel
// PoCL lets blocks share a shared array that reaches a function which it has not inlined.
#define HONE_FUNCTION static inline __attribute__((__always_inline__))
#define HONE_OVERLOADED HONE_FUNCTION __attribute__((__overloadable__))
#define HONE_GLOBAL __global  // where a pointer points: a buffer,
#define HONE_LOCAL __local    // or a shared array
#define HONE_SHARED __local   // declares such an array, in a kernel's outermost scope
#define HONE_CONSTANT __constant
#define HONE_RESTRICT restrict
typedef long hone_int64;
typedef unsigned long hone_uint64;
#else
#define HONE_KERNEL __global__
#define HONE_FUNCTION __device__ __forceinline__
#define HONE_OVERLOADED HONE_FUNCTION
#define HONE_GLOBAL
#define HONE_LOCAL
#define HONE_SHARED __shared__
#define HONE_CONSTANT __constant__ const
#define HONE_RESTRICT __restrict__
typedef long long hone_int64;
typedef unsigned long long hone_uint64;
#endif

typedef signed char hone_int8;
typedef unsigned char hone_uint8;
typedef short hone_int16;
typedef unsigned short hone_uint16;
typedef int hone_int32;
typedef unsigned int hone_uint32;

#define HONE_ALIGNED(bytes) __attribute__((__aligned__(bytes)))

// The most threads of a block, and the blocks that should fit on a multiprocessor together.
#if HONE_OPENCL
#define HONE_LAUNCH_BOUNDS(threads)
#define HONE_LAUNCH_BOUNDS_RESIDENT(threads, blocks)
#else
#define HONE_LAUNCH_BOUNDS(threads) __launch_bounds__(threads)
#if HONE_CUDA
#define HONE_LAUNCH_BOUNDS_RESIDENT(threads, blocks) __launch_bounds__(threads, blocks)
#else  // HIP counts wavefronts on each of a compute unit's four SIMDs, of up to 64 threads.
#define HONE_LAUNCH_BOUNDS_RESIDENT(threads, blocks) \
    __launch_bounds__(threads, ((threads) * (blocks) + 255) / 256)
#endif
#endif

// Defines the function DEFINE(type) for the 32- and 64-bit numbers.
#if !HONE_OPENCL
#define HONE_FOR_NUMBERS_(DEFINE) \
    template <class T_>           \
    DEFINE(T_)
#elif HONE_HAS_DOUBLE
#define HONE_FOR_NUMBERS_(DEFINE) \
    DEFINE(int) DEFINE(uint) DEFINE(long) DEFINE(ulong) DEFINE(float) DEFINE(double)
#else
#define HONE_FOR_NUMBERS_(DEFINE) DEFINE(int) DEFINE(uint) DEFINE(long) DEFINE(ulong) DEFINE(float)
#endif

#endif
