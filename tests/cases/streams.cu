// Host code that drives a GPU: copies and kernels overlap in `stream_count` streams.
#include <cuda_runtime.h>

template <int Factor>
__global__ void scale(float* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] *= Factor;
}

static bool isPinned(const void* address) {
    cudaPointerAttributes attributes;
    return cudaPointerGetAttributes(&attributes, address) == cudaSuccess &&
           attributes.type == cudaMemoryTypeHost;
}

// Returns the milliseconds without setting up; -1 for pageable buffers, -2 after a CUDA error.
float streams(float* y, const float* x, int n) {
    if (!isPinned(y) || !isPinned(x)) return -1;
    float* values = nullptr;
    cudaMalloc(&values, n * sizeof(float));
    cudaStream_t queues[stream_count];
    for (cudaStream_t& queue : queues) cudaStreamCreate(&queue);
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);

    cudaEventRecord(start);
    const int count = n / stream_count;
    const size_t bytes = count * sizeof(float);
    for (int at = 0; at < stream_count; ++at) {
        const int first = at * count;
        cudaMemcpyAsync(values + first, x + first, bytes, cudaMemcpyHostToDevice, queues[at]);
        scale<3><<<(count + 255) / 256, 256, 0, queues[at]>>>(values + first, count);
        cudaMemcpyAsync(y + first, values + first, bytes, cudaMemcpyDeviceToHost, queues[at]);
    }
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, end);

    cudaEventDestroy(start);
    cudaEventDestroy(end);
    for (cudaStream_t queue : queues) cudaStreamDestroy(queue);
    cudaFree(values);
    return cudaGetLastError() == cudaSuccess ? milliseconds : -2;
}
