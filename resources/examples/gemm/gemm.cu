// C = A B in float32, all row-major: A is m by k, and B is k by n.
// A block steps through slices of tile_k in shared memory, and fetches the next slice into
// registers while it multiplies. Each thread sums tile_m by tile_n elements of C.

#ifndef GLOBAL
#define GLOBAL  // OpenCL's address space; see gemm.cl
#endif

#define THREADS (block_size_x * block_size_y)
#define BLOCK_M (block_size_y * tile_m)
#define BLOCK_N (block_size_x * tile_n)
// Packs in a row of a slice of A and of B, and packs of each slice that a thread fetches.
#define A_ROW (tile_k / vector_width)
#define B_ROW (BLOCK_N / vector_width)
#define A_SHARE (BLOCK_M * A_ROW / THREADS)
#define B_SHARE (tile_k * B_ROW / THREADS)

// Moved by one instruction.
typedef struct __attribute__((aligned(4 * vector_width))) {
    float at[vector_width];
} Pack;

// One thread's share of a slice that is `rowPacks` wide.
static __device__ inline void fetch(Pack* to, int share, GLOBAL const float* slice, int pitch,
                                    int rowPacks, int thread) {
#pragma unroll
    for (int part = 0; part < share; ++part) {
        const int pack = part * THREADS + thread;
        to[part] = ((GLOBAL const Pack*)(slice + pack / rowPacks * pitch))[pack % rowPacks];
    }
}

__global__ void __launch_bounds__(THREADS, min_blocks)
    gemm(GLOBAL float* __restrict__ c, GLOBAL const float* __restrict__ a,
         GLOBAL const float* __restrict__ b, int n, int k) {
    // A is transposed on its way in; the spare pack spreads those writes over the banks.
    __shared__ Pack sliceA[stages][tile_k][BLOCK_M / vector_width + 1];
    __shared__ Pack sliceB[stages][tile_k][B_ROW];
    const int thread = threadIdx.y * block_size_x + threadIdx.x;
    a += blockIdx.y * BLOCK_M * k;
    b += blockIdx.x * BLOCK_N;
    c += blockIdx.y * BLOCK_M * n + blockIdx.x * BLOCK_N;

    float sums[tile_m][tile_n] = {{0}};
    Pack nextA[A_SHARE];
    Pack nextB[B_SHARE];
    fetch(nextA, A_SHARE, a, k, A_ROW, thread);
    fetch(nextB, B_SHARE, b, n, B_ROW, thread);
#pragma unroll 1
    for (int done = 0; done < k; done += tile_k) {
        const int stage = done / tile_k % stages;
#pragma unroll
        for (int part = 0; part < A_SHARE; ++part) {
            const int row = (part * THREADS + thread) / A_ROW;
            const int column = (part * THREADS + thread) % A_ROW * vector_width;
#pragma unroll
            for (int lane = 0; lane < vector_width; ++lane) {
                sliceA[stage][column + lane][row / vector_width].at[row % vector_width] =
                    nextA[part].at[lane];
            }
        }
#pragma unroll
        for (int part = 0; part < B_SHARE; ++part) {
            const int pack = part * THREADS + thread;
            sliceB[stage][pack / B_ROW][pack % B_ROW] = nextB[part];
        }
        __syncthreads();
        if (done + tile_k < k) {
            fetch(nextA, A_SHARE, a + done + tile_k, k, A_ROW, thread);
            fetch(nextB, B_SHARE, b + (done + tile_k) * n, n, B_ROW, thread);
        }

#pragma unroll
        for (int step = 0; step < tile_k; ++step) {
            // A thread's packs lie a block apart, so that neighbouring threads read neighbours.
            Pack fromA[tile_m / vector_width];
            Pack fromB[tile_n / vector_width];
#pragma unroll
            for (int pack = 0; pack < tile_m / vector_width; ++pack) {
                fromA[pack] = sliceA[stage][step][pack * block_size_y + threadIdx.y];
            }
#pragma unroll
            for (int pack = 0; pack < tile_n / vector_width; ++pack) {
                fromB[pack] = sliceB[stage][step][pack * block_size_x + threadIdx.x];
            }
#pragma unroll
            for (int y = 0; y < tile_m; ++y) {
#pragma unroll
                for (int x = 0; x < tile_n; ++x) {
                    sums[y][x] += fromA[y / vector_width].at[y % vector_width] *
                                  fromB[x / vector_width].at[x % vector_width];
                }
            }
        }
#if stages == 1  // with two, the next slice goes where nobody is reading
        __syncthreads();
#endif
    }

#pragma unroll
    for (int y = 0; y < tile_m; ++y) {
        const int row =
            (y / vector_width * block_size_y + threadIdx.y) * vector_width + y % vector_width;
#pragma unroll
        for (int pack = 0; pack < tile_n / vector_width; ++pack) {
            Pack result;
#pragma unroll
            for (int lane = 0; lane < vector_width; ++lane) {
                result.at[lane] = sums[y][pack * vector_width + lane];
            }
            ((GLOBAL Pack*)(c + row * n))[pack * block_size_x + threadIdx.x] = result;
        }
    }
}

// The definition of the product: one thread for each element.
__global__ void reference(GLOBAL float* c, GLOBAL const float* a, GLOBAL const float* b, int n,
                          int k) {
    const int column = blockIdx.x * block_size_x + threadIdx.x;
    const int row = blockIdx.y * block_size_y + threadIdx.y;
    float sum = 0;
    for (int step = 0; step < k; ++step) sum += a[row * k + step] * b[step * n + column];
    c[row * n + column] = sum;
}
