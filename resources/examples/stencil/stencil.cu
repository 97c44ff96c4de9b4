// One Jacobi sweep of a five-point stencil. A neighbour beyond the edge is the point itself.
// Each thread walks down `rows` rows of `vector_width` columns, and keeps three rows in registers.

#ifndef GLOBAL
#define GLOBAL  // OpenCL's address space; see stencil.cl
#endif

// Moved by one instruction.
typedef struct __attribute__((aligned(4 * vector_width))) {
    float at[vector_width];
} Pack;

__global__ void __launch_bounds__(block_size_x * block_size_y)
    stencil(GLOBAL float* __restrict__ next, GLOBAL const float* __restrict__ u, int width,
            int height) {
    const int x = (blockIdx.x * block_size_x + threadIdx.x) * vector_width;
    const int top = (blockIdx.y * block_size_y + threadIdx.y) * rows;
    if (x >= width || top >= height) return;

    Pack above = *(GLOBAL const Pack*)(u + max(top - 1, 0) * width + x);
    Pack centre = *(GLOBAL const Pack*)(u + top * width + x);
#if unroll_rows
#pragma unroll
#else
#pragma unroll 1
#endif
    for (int row = 0; row < rows; ++row) {
        // Clamping, unlike leaving the loop, lets the loads of later rows start early.
        const int y = min(top + row, height - 1);
        const Pack below = *(GLOBAL const Pack*)(u + min(y + 1, height - 1) * width + x);
        const float before = u[y * width + max(x - 1, 0)];
        const float after = u[y * width + min(x + vector_width, width - 1)];
        Pack result;
#pragma unroll
        for (int lane = 0; lane < vector_width; ++lane) {
            const float left = lane > 0 ? centre.at[lane - 1] : before;
            const float right = lane + 1 < vector_width ? centre.at[lane + 1] : after;
            result.at[lane] =
                0.2f * (centre.at[lane] + left + right + above.at[lane] + below.at[lane]);
        }
        if (top + row < height) *(GLOBAL Pack*)(next + y * width + x) = result;
        above = centre;
        centre = below;
    }
}
