// The kernels that tests/rocm/double imitates, by name. Whatever is to differ between
// configurations must reach them as an argument or through the launch.

__global__ void scale(float* out, const float* in, float factor, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = factor * in[i];
}

struct Scaling {
    float factor;
    float* out;
    const float* in;
    int count;
};

__global__ void scale_struct(Scaling job) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < job.count) job.out[i] = job.factor * job.in[i];
}

#ifdef texture_width
// A width of 0 stands for linear memory.
__global__ void scale_texture(float* out, hipTextureObject_t in, float factor, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
#if texture_width
    out[i] = factor * tex2D<float>(in, i % texture_width, i / texture_width);
#else
    out[i] = factor * tex1Dfetch<float>(in, i);
#endif
}
#endif
