// The first pass of a sum: each block leaves one partial sum.
// Each thread keeps `loads` loads of `vector_width` floats in flight.

#ifndef GLOBAL
#define GLOBAL  // OpenCL's address space; see reduction.cl
#endif

// Moved by one instruction.
typedef struct __attribute__((aligned(4 * vector_width))) {
    float at[vector_width];
} Pack;

// Floats that a block reads in one step.
#define CHUNK (block_size_x * loads * vector_width)

__global__ void __launch_bounds__(block_size_x)
    reduction(GLOBAL float* __restrict__ partial, GLOBAL const float* __restrict__ x, int n) {
    const int thread = threadIdx.x;
    const int block = blockIdx.x;
    const int blockCount = gridDim.x;
    const int chunks = n / CHUNK;
#if contiguous  // a block owns one stretch of the input
    const int share = (chunks + blockCount - 1) / blockCount;
    const int first = block * share, last = min(first + share, chunks), stride = 1;
#else  // the blocks take turns
    const int first = block, last = chunks, stride = blockCount;
#endif

    float sums[loads] = {0};
#pragma unroll 1
    for (int chunk = first; chunk < last; chunk += stride) {
        GLOBAL const Pack* packs = (GLOBAL const Pack*)(x + chunk * CHUNK) + thread;
#pragma unroll
        for (int load = 0; load < loads; ++load) {
            const Pack pack = packs[load * block_size_x];
#pragma unroll
            for (int lane = 0; lane < vector_width; ++lane) sums[load] += pack.at[lane];
        }
    }
    float sum = 0;
#pragma unroll
    for (int load = 0; load < loads; ++load) sum += sums[load];
    for (int i = chunks * CHUNK + block * block_size_x + thread; i < n;
         i += blockCount * block_size_x) {
        sum += x[i];
    }

#if use_shuffle
    __shared__ float warpSums[block_size_x / 32];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
    if (thread % 32 == 0) warpSums[thread / 32] = sum;
    __syncthreads();
    if (thread >= 32) return;
    sum = thread < block_size_x / 32 ? warpSums[thread] : 0;
    for (int gap = block_size_x / 64; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
#else
    __shared__ float tree[block_size_x];
    tree[thread] = sum;
    for (int gap = block_size_x / 2; gap > 0; gap /= 2) {
        __syncthreads();
        if (thread < gap) tree[thread] = sum += tree[thread + gap];
    }
#endif
    if (thread == 0) partial[block] = sum;
}
