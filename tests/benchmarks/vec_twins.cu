// Kernels that differ only in their library: hone/vec.h, or with `twin`, kernel_float.

#if twin
#include "kernel_float.h"
namespace lib = kernel_float;
using float32 = float;
using float16 = __half;
using bfloat16 = __nv_bfloat16;
using float8_e4m3 = __nv_fp8_e4m3;
using accurate_maths = lib::accurate_policy;
using fast_maths = lib::fast_policy;
using approximate_maths = lib::approx_policy;
using rough_maths = lib::approx_policy;
#define LOAD(from) lib::cast<compute>(lib::read_aligned<vector_width>(from))
#define STORE(to, value) lib::write_aligned<vector_width>(to, lib::cast<storage>(value))
#else
#include <hone/vec.h>
namespace lib = hone;
using hone::accurate_maths, hone::fast_maths, hone::approximate_maths, hone::rough_maths;
#define LOAD(from) hone::load_vec<compute, vector_width>(from)
#define STORE(to, value) hone::store_vec(to, value)
#endif

using Vector = lib::vec<compute, vector_width>;
#define CONSTANT(number) Vector(compute((float)(number)))
#define FIRST ((blockIdx.x * block_size_x + threadIdx.x) * vector_width)

// Bound by memory.
__global__ void scale(storage* __restrict__ y, const storage* __restrict__ x) {
    STORE(y + FIRST, lib::fma(LOAD(x + FIRST), CONSTANT(0.5), CONSTANT(1)));
}

// Bound by arithmetic.
__global__ void series(storage* __restrict__ y, const storage* __restrict__ x) {
    const Vector ratio = LOAD(x + FIRST) * CONSTANT(0.125);
    Vector sum = CONSTANT(1);
#pragma unroll
    for (int term = 0; term < 128; ++term) sum = lib::fma(sum, ratio, CONSTANT(1));
    STORE(y + FIRST, sum);
}

// The precision example.
__global__ void packets(storage* __restrict__ y, const storage* __restrict__ x) {
    const Vector points = LOAD(x + FIRST);
    Vector signal = CONSTANT(0);
#pragma unroll
    for (int packet = 0; packet < 4; ++packet) {
        const Vector u = points - CONSTANT(packet - 1.5);
        signal = lib::fma(lib::exp<policy>(-u * u), lib::cos<policy>(CONSTANT(2) * u), signal);
    }
    STORE(y + FIRST, signal);
}

// The softened potential of 16 charges on a line.
__global__ void potential(storage* __restrict__ y, const storage* __restrict__ x) {
    const Vector points = LOAD(x + FIRST);
    Vector sum = CONSTANT(0);
#pragma unroll
    for (int charge = 0; charge < 16; ++charge) {
        const Vector u = points - CONSTANT(charge / 4.0 - 2);
        sum = lib::fma(lib::rsqrt<policy>(lib::fma(u, u, CONSTANT(1))), CONSTANT(0.0625), sum);
    }
    STORE(y + FIRST, sum);
}
