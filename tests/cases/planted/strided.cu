// Adds a vector to its transpose, taken as a matrix of 16 columns.
extern "C" __global__ void strided(float* y, const float* x, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int rows = n / 16;
    const float near = x[i];
    const float far = x[i % rows * 16 + i / rows];  // the fault
    y[i] = near + far;
}
