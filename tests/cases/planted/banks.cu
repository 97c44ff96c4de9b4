// Transposes each tile of 32 x 32, without padding it.
extern "C" __global__ void banks(float* y, const float* x, int n) {
    __shared__ float tile[32][32];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    tile[row][lane] = x[i];
    __syncthreads();
    const float value = tile[lane][row];  // the fault
    y[i] = value;
}
