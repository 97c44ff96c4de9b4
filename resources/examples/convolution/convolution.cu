// A 2D convolution of an image that has a halo of filter_size - 1 columns and rows.
// Each thread computes tile_x by tile_y neighbouring pixels, so that one row of input, once in
// registers, feeds all of them.

#ifndef GLOBAL
#define GLOBAL  // OpenCL's address space; see convolution.cl
// Constant memory feeds the multiplier directly, with no load and no register.
__constant__ float weights[filter_size * filter_size];
#endif

#define HALO (filter_size - 1)
#define LANES (tile_x < 4 ? tile_x : 4)
// The input of one block: packs across, and rows down.
#define PATCH_WIDTH ((block_size_x * tile_x + HALO) / LANES)
#define PATCH_HEIGHT (block_size_y * tile_y + HALO)

// Moved by one instruction.
typedef struct __attribute__((aligned(4 * LANES))) {
    float at[LANES];
} Pack;

__global__ void __launch_bounds__(block_size_x * block_size_y)
    convolution(GLOBAL float* __restrict__ result, GLOBAL const float* __restrict__ image,
                GLOBAL const float* __restrict__ filter, int width) {
    const int pitch = (width + HALO) / LANES;
    const int blockLeft = blockIdx.x * block_size_x * tile_x;
    const int blockTop = blockIdx.y * block_size_y * tile_y;
    const int left = threadIdx.x * (tile_x / LANES);
    const int top = threadIdx.y * tile_y;
    GLOBAL const Pack* input = (GLOBAL const Pack*)image + blockTop * pitch + blockLeft / LANES;

#if use_shared
    __shared__ Pack patch[PATCH_HEIGHT][PATCH_WIDTH];
#pragma unroll 4
    for (int i = threadIdx.y * block_size_x + threadIdx.x; i < PATCH_HEIGHT * PATCH_WIDTH;
         i += block_size_x * block_size_y) {
        patch[i / PATCH_WIDTH][i % PATCH_WIDTH] = input[i / PATCH_WIDTH * pitch + i % PATCH_WIDTH];
    }
    __syncthreads();
#define INPUT(row, pack) patch[row][pack]
#else
#define INPUT(row, pack) input[(row) * pitch + (pack)]
#endif

    float sums[tile_y][tile_x] = {{0}};
#if unroll_rows
#pragma unroll
#else
#pragma unroll 1
#endif
    for (int row = 0; row < tile_y + HALO; ++row) {
        Pack line[(tile_x + HALO) / LANES];
#pragma unroll
        for (int pack = 0; pack < (tile_x + HALO) / LANES; ++pack) {
            line[pack] = INPUT(top + row, left + pack);
        }
#pragma unroll
        for (int y = 0; y < tile_y; ++y) {
            if (row < y || row - y > HALO) continue;
#pragma unroll
            for (int tap = 0; tap < filter_size; ++tap) {
                const float weight = weights[(row - y) * filter_size + tap];
#pragma unroll
                for (int x = 0; x < tile_x; ++x) {
                    sums[y][x] += weight * line[(x + tap) / LANES].at[(x + tap) % LANES];
                }
            }
        }
    }

#pragma unroll
    for (int y = 0; y < tile_y; ++y) {
        GLOBAL Pack* output = (GLOBAL Pack*)(result + (blockTop + top + y) * width + blockLeft);
#pragma unroll
        for (int pack = 0; pack < tile_x / LANES; ++pack) {
            Pack pixels;
#pragma unroll
            for (int lane = 0; lane < LANES; ++lane) pixels.at[lane] = sums[y][pack * LANES + lane];
            output[left + pack] = pixels;
        }
    }
}

// The definition of the convolution: one thread for each pixel.
__global__ void reference(GLOBAL float* result, GLOBAL const float* image,
                          GLOBAL const float* filter, int width) {
    const int x = blockIdx.x * block_size_x + threadIdx.x;
    const int y = blockIdx.y * block_size_y + threadIdx.y;
    float sum = 0;
    for (int row = 0; row < filter_size; ++row) {
        for (int tap = 0; tap < filter_size; ++tap) {
            sum += filter[row * filter_size + tap] *
                   image[(y + row) * (width + filter_size - 1) + x + tap];
        }
    }
    result[y * width + x] = sum;
}
