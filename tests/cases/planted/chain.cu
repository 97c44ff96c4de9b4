__device__ __forceinline__ float step(float value, float start) {
    return 0.5f * value + start;  // the fault
}

// Each step needs the one before, and the grid has few warps to switch to.
extern "C" __global__ void chain(float* y, const float* x, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const float start = x[i];
        float value = start;
#pragma unroll 128
        for (int k = 0; k < 1024; ++k) value = step(value, start);
        y[i] = value;
    }
}
