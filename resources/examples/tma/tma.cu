// Smooths each column with the weights 1, 2, 1; beyond the top and the bottom is 0. The bulk copy
// engine loads each block's tile. A cluster's tiles lie one below the other, so a block finds the
// rows next to its own in its neighbours' shared memory. It needs sm_90 or later.

struct alignas(64) TensorMap {
    unsigned long long opaque[16];
};

__device__ unsigned sharedAddress(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// One thread calls this. `arrived` completes when the whole tile is there.
__device__ void startLoad(void* tile, const TensorMap* map, int x, int y, unsigned arrived) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(arrived) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(arrived),
                 "r"(4 * tile_rows * tile_columns)
                 : "memory");
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        " [%0], [%1, {%2, %3}], [%4];" ::"r"(sharedAddress(tile)),
        "l"(map), "r"(x), "r"(y), "r"(arrived)
        : "memory");
}

__device__ void awaitLoad(unsigned arrived) {
    for (unsigned done = 0; !done;) {
        asm volatile(
            "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0;"
            " selp.u32 %0, 1, 0, p; }"
            : "=r"(done)
            : "r"(arrived)
            : "memory");
    }
}

__device__ void syncCluster() {
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// What block `rank` of the cluster has at the place where this block has `own`.
__device__ float4 ofBlock(unsigned rank, const float4* own) {
    const float4* theirs;
    asm("mapa.u64 %0, %1, %2;" : "=l"(theirs) : "l"(own), "r"(rank));
    return *theirs;
}

__global__ void __launch_bounds__(block_size_x)
    smooth(float4* out, const float4* in, const __grid_constant__ TensorMap tiles, int width,
           int height) {
    constexpr int packs = tile_columns / 4;
    __shared__ alignas(128) float4 tile[tile_rows][packs];
    __shared__ unsigned long long arrived;
    const int left = blockIdx.x * tile_columns;
    const int top = blockIdx.y * tile_rows;
    if (threadIdx.x == 0) startLoad(tile, &tiles, left, top, sharedAddress(&arrived));
    __syncthreads();
    awaitLoad(sharedAddress(&arrived));
    syncCluster();

    const unsigned rank = blockIdx.y % cluster_rows;
    const int pitch = width / 4;
    for (int item = threadIdx.x; item < tile_rows * packs; item += block_size_x) {
        const int row = item / packs;
        const int pack = item % packs;
        const int at = (top + row) * pitch + left / 4 + pack;
        const float4 above = row > 0    ? tile[row - 1][pack]
                             : rank > 0 ? ofBlock(rank - 1, &tile[tile_rows - 1][pack])
                             : top > 0  ? in[at - pitch]
                                        : float4{};
        const float4 below = row + 1 < tile_rows        ? tile[row + 1][pack]
                             : rank + 1 < cluster_rows  ? ofBlock(rank + 1, &tile[0][pack])
                             : top + tile_rows < height ? in[at + pitch]
                                                        : float4{};
        const float4 centre = tile[row][pack];
        out[at] = {0.25f * (above.x + below.x) + 0.5f * centre.x,
                   0.25f * (above.y + below.y) + 0.5f * centre.y,
                   0.25f * (above.z + below.z) + 0.5f * centre.z,
                   0.25f * (above.w + below.w) + 0.5f * centre.w};
    }
    // A block's shared memory must outlast its neighbours' reads.
    syncCluster();
}
