// The portable reduction example as one would write it for CUDA alone.

struct __align__(4 * vector_width) Pack {
    float at[vector_width];
};

// Floats that a block reads in one step.
#define CHUNK (block_size_x * loads * vector_width)

__global__ void __launch_bounds__(block_size_x)
    reduction(float* __restrict__ total, const float* __restrict__ x, int n) {
    __shared__ float warpSums[block_size_x / 32];
    const int chunks = n / CHUNK;
    float sum = 0;
#pragma unroll 1
    for (int chunk = blockIdx.x; chunk < chunks; chunk += gridDim.x) {
        const float* own = x + chunk * CHUNK + threadIdx.x * vector_width;
#pragma unroll
        for (int load = 0; load < loads; ++load) {
            const Pack pack = *(const Pack*)(own + load * block_size_x * vector_width);
#pragma unroll
            for (int lane = 0; lane < vector_width; ++lane) sum += pack.at[lane];
        }
    }
    for (int i = chunks * CHUNK + blockIdx.x * block_size_x + threadIdx.x; i < n;
         i += gridDim.x * block_size_x) {
        sum += x[i];
    }

    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
    if (threadIdx.x % 32 == 0) warpSums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    sum = threadIdx.x < block_size_x / 32 ? warpSums[threadIdx.x] : 0;
    for (int gap = block_size_x / 64; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
    if (threadIdx.x == 0) atomicAdd(total, sum);
}
