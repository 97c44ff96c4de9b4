// SPDX-License-Identifier: MIT
// hone::vec<T, N> for CUDA and HIP: short vectors of any precision, down to 8 bits.

#ifndef HONE_VEC_H
#define HONE_VEC_H

#include <hone/storage.h>

#if HONE_OPENCL
#error "hone/vec.h is for CUDA and HIP; OpenCL has hone/storage.h"
#else
#if HONE_HIP  // ROCm 6 compiles as C++14, but has the parts of C++17 that are used here
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
#endif
#include <hone/vec/maths.h>
#include <hone/vec/memory.h>
#include <hone/vec/operators.h>
#include <hone/vec/reductions.h>
#if HONE_HIP
#pragma clang diagnostic pop
#endif
#endif

#endif
