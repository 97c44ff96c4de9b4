// Keeps 48 values alive where its launch bounds allow 32 registers.
extern "C" __global__ void __launch_bounds__(1024, 2) spills(float* y, const float* x, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float start = x[i];
    float values[48];
#pragma unroll
    for (int k = 0; k < 48; ++k) values[k] = start * k;
#pragma unroll 1
    for (int round = 0; round < 8; ++round) {
#pragma unroll
        for (int k = 0; k < 48; ++k) values[k] = 0.5f * values[k] + start;  // the fault
    }
    float sum = 0;
#pragma unroll
    for (int k = 0; k < 48; ++k) sum += values[k];
    y[i] = sum;
}
