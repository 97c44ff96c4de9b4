// A signal of four wave packets, exp(-u^2) cos(2u) around each centre, sampled at the points x.
// The buffers hold `storage`, and each thread computes `width` points in `compute`.

#include <hone/vec.h>

__global__ void __launch_bounds__(block_size_x)
    packets(storage* __restrict__ y, const storage* __restrict__ x) {
    const int first = (blockIdx.x * block_size_x + threadIdx.x) * width;
    const auto points = hone::load_vec<compute, width>(x + first);
    hone::vec<compute, width> signal = 0;
#pragma unroll
    for (int packet = 0; packet < 4; ++packet) {
        const auto u = points - hone::literal{packet - 1.5};
        signal = fma(hone::exp<hone::policy>(-u * u), hone::cos<hone::policy>(2 * u), signal);
    }
    hone::store_vec(y + first, signal);
}
