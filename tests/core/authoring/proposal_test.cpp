#include "core/authoring/proposal.h"

#include <catch2/catch.hpp>

#include "core/authoring/project_text.h"
#include "core/authoring/review.h"
#include "core/base/files.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

struct Proposing {
    test::TempFolder folder;
    Proposal proposal;

    /// The project must load.
    std::string propose(const std::string& file, const std::string& source, bool guard = false,
                        const std::string& entry = "") {
        proposal =
            proposeProject({.source = folder.write(file, source), .entry = entry, .guard = guard});
        createProject(proposal);
        const std::string kernel = ProjectText(proposal.text, "").kernel().back().key;
        for (const auto& problem :
             reviewProject(proposal.project, proposal.text, {.kernel = kernel}).problems) {
            FAIL(problem.cause << " in\n" << proposal.text);
        }
        return proposal.text;
    }
};

const std::string tiledProduct = R"(#define TILE 16  // square
__global__ void product(const float* a, const float* b, float* c, int M, int N, int K) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
    float sum = 0;
    for (int t = 0; t < K / TILE; ++t) {
        left[threadIdx.y][threadIdx.x] = a[row * K + t * TILE + threadIdx.x];
        right[threadIdx.y][threadIdx.x] = b[(t * TILE + threadIdx.y) * N + column];
        __syncthreads();
        for (int k = 0; k < TILE; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
        __syncthreads();
    }
    if (row < M && column < N) c[row * N + column] = sum;
})";

}  // namespace

TEST_CASE_METHOD(Proposing, "inputs, outputs and buffers updated in place are told apart") {
    CHECK_THAT(
        propose("k.cl", R"(
        typedef double real;
        #define BUFFER(type) __global type* restrict
        void put(BUFFER(real) to, real value) { *to = value; }
        __kernel void k(BUFFER(real) out, BUFFER(int8) in, BUFFER(float) sum, BUFFER(uint) hits,
                        __local float* scratch, float a, unsigned int count) {
            const int i = get_global_id(0);
            if (i >= count) return;
            put(out + 2 * i + 1, in[i].s0);
            sum[i] += a;
            atomic_inc(&hits[0]);
        })"),
        Contains(R"("out", type = "float64", size = "2 * count" })") &&
            Contains(R"("in", type = "int32x8", size = "count", fill = "random" })") &&
            Contains(R"(size = "count", fill = "random", access = "read_write" })") &&
            Contains(R"("hits", type = "uint32", size = 1, fill = 0, access = "read_write" })") &&
            Contains("local = true") && Contains(R"("count", type = "uint32", value = "count")") &&
            Contains(R"(problem_size = ["count"])") && Contains("block_size_x = [32, 64,"));
}

TEST_CASE_METHOD(Proposing, "a plain #define is respected, and the source is left alone") {
    CHECK_THAT(propose("k.cu", tiledProduct),
               Contains("TILE = 16  # must match") && Contains("overrides Hone's: TILE") &&
                   Contains(R"(block = ["TILE", "TILE"])") &&
                   Contains(R"(problem_size = ["N", "M"])") &&
                   Contains(R"("a", type = "float32", size = "K * M")") &&
                   Contains(R"("b", type = "float32", size = "K * N")") &&
                   Contains(R"(bytes = "4 * K * M + 4 * K * N + 4 * M * N")"));
    CHECK(readFile(proposal.source) == tiledProduct);
    CHECK_THROWS_WITH(createProject(proposal), Contains("exists already"));
}

TEST_CASE_METHOD(Proposing, "with consent, a plain #define is guarded and tuned") {
    CHECK_THAT(propose("k.cu", "\xEF\xBB\xBF" + tiledProduct, true),
               Contains("TILE = [4, 8, 16, 32]") && Contains("default = { TILE = 16 }"));
    CHECK_THAT(readFile(proposal.source),
               Catch::StartsWith("\xEF\xBB\xBF#ifndef TILE\n#define TILE 16  // square\n#endif\n"));
}

TEST_CASE_METHOD(Proposing, "indices stay in range") {
    CHECK_THAT(
        propose("k.cu", R"(
        __global__ void k(float* y, int* starts, int* columns, float* x, int rows) {
            int row = blockIdx.x * blockDim.x + threadIdx.x;
            if (row < rows)
                for (int j = starts[row]; j < starts[row + 1]; j++) y[row] += x[columns[j]];
        })"),
        Contains(R"-(size = "2 * rows", fill = "sorted(integers(0, rows))")-") &&
            Contains(R"-("columns", type = "int32", size = "rows", fill = "integers(0, rows)")-"));
}

TEST_CASE_METHOD(Proposing, "macros, template arguments and symbols are found") {
    CHECK_THAT(propose("k.cu", R"(
        #define WIDTH 2048
        #ifndef USE_CACHE
        #define USE_CACHE 1
        #endif
        #ifndef RADIUS
        #define RADIUS 2
        #endif
        __constant__ float weights[2 * RADIUS + 1];
        namespace image {
        template <typename T, int TILE = 2>
        __global__ void __launch_bounds__(128) blur(T* out) {
            int x = (blockIdx.x * blockDim.x + threadIdx.x) * TILE;
        #pragma unroll UNROLL
            for (int t = 0; t < TILE; ++t)
        #if USE_CACHE && LAYOUT == 3
                if (x + t < WIDTH) out[x + t] = 0;
        #elif LAYOUT == 2
                if (x + t < WIDTH) out[x + t] = weights[t];
        #endif
        }
        })"),
               Contains(R"(entry = "image::blur<float, template_TILE>")") &&
                   Contains("USE_CACHE = [0, 1]") && Contains("UNROLL = [1, 2, 4, 8]") &&
                   Contains("LAYOUT = [2, 3]") && Contains(R"(defines = ["RADIUS"])") &&
                   Contains(R"(grid_divisors = ["block_size_x * template_TILE"])") &&
                   Contains(R"(problem_size = ["WIDTH"])") && Contains("block_size_x <= 128") &&
                   Contains(R"("weights", type = "float32", size = "2 * RADIUS + 1")"));
}

TEST_CASE_METHOD(Proposing, "results for each block are not compared across sizes of block") {
    CHECK_THAT(propose("k.cu", R"(
        __global__ void k(float* partial, const float* x, int n) {
            extern __shared__ float sums[];
            sums[threadIdx.x] = x[blockIdx.x * blockDim.x + threadIdx.x];
            if (threadIdx.x == 0) partial[blockIdx.x] = sums[0];
        })"),
               Contains("changes_problem = true") && Contains("shared_bytes"));
}

TEST_CASE_METHOD(Proposing, "host code gives no macros") {
    CHECK_THAT(propose("k.cu", R"(#define N 1000000
        __global__ void k(int* x) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < N) x[i] = i; }
        int main() { k<<<1, 1>>>(0); return EXIT_SUCCESS; })"),
               Contains(R"(size = "N" })") && !Contains("defines"));
}

TEST_CASE_METHOD(Proposing,
                 "a whole program gives its launch and its headers, and no false macros") {
    folder.write("Common/checks.h", "#define CHECK(call) (call)\ntypedef double number;\n");
    CHECK_THAT(
        propose("samples/k/k.cu", R"(
        #include <checks.h>
        namespace groups = cooperative_groups;
        #ifndef FAST_FILL
        #define FAST_FILL 1
        #endif
        #if LIBRARY_VERSION > 5
        #endif
        template <typename T> __device__ T first(T* items) { int i, j, k; return items == nullptr ? i + j : k; }
        template <typename T, int TAPS>
        __global__ void smooth(T* out, const T* in, int size) {
            lib::box<int, 4> spare;
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i < size) out[i] = static_cast<T>(TAPS) * in[i] + first(spare);
        }
        __global__ void fill(float* x) {
        #if FAST_FILL
            x[0] = 1;
        #endif
        }
        int main(int argc, char** argv) {
            constexpr int taps = 2 * 48 + 1;
            dim3 threads(192), grid(7);
            switch (argc) { case 1: CHECK(copy(reinterpret_cast<void**>(argv), TO_DEVICE)); }
            smooth<number, taps><<<grid, threads>>>(0, 0, 1);
        })"),
        Contains(R"(include = ["../../Common"])") && Contains("smooth<double, template_TAPS>") &&
            Contains("template_TAPS = 97") && Contains("default = { block_size_x = 192 }") &&
            Contains(R"(problem_size = ["size"])") && Contains(R"(defines = ["template_TAPS"])"));
}

TEST_CASE_METHOD(Proposing, "launch bounds made of tiles are the block, and tiles divide evenly") {
    CHECK_THAT(
        propose("k.cu", R"(
        template <int BM, int BN, int TM, int TN>
        __global__ void __launch_bounds__(BM * BN / (TM * TN)) k(float* c, const float* b, int M, int N, int K) {
            const int column = threadIdx.x % (BN / TN);
            c += blockIdx.y * BM * N + blockIdx.x * BN;
            b += blockIdx.x * BN;
            for (int k = 0; k < K; ++k) {
                c[column] += b[column];
                b += N;
            }
        })"),
        Contains(R"(block = ["template_BM * template_BN // template_TM // template_TN", 1])") &&
            Contains("template_BN % template_TN == 0") && Contains("template_BM = 128") &&
            Contains(R"("b", type = "float32", size = "K * N")"));
}

TEST_CASE_METHOD(Proposing, "a warp may stand for a point, or for a tile of tensor cores") {
    CHECK_THAT(propose("rows.cu", R"(
        __global__ void k(float* sums, const float* x, int rows, int width) {
            cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
            const int row = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
            if (row >= rows) return;
            for (int i = warp.thread_rank(); i < width; i += warp.size()) atomicAdd(sums + row, x[row * width + i]);
        })"),
               Contains(R"(problem_size = ["rows"])") &&
                   Contains(R"(grid_divisors = ["block_size_x // 32"])") &&
                   Contains(R"(size = "rows * width")"));
    CHECK_THAT(propose("tiles.cu", R"(
        #define TILE_M 16
        #define N 16
        __global__ void k(half* in, float* out, int rows, int columns) {
            wmma::fragment<wmma::accumulator, 16, 16, 16, float> tile;
            const int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * TILE_M;
            const int column = (blockIdx.y * blockDim.y + threadIdx.y) * N;
            if (row >= rows || column >= columns) return;
            wmma::load_matrix_sync(tile, in + row * columns + column, columns);
            wmma::store_matrix_sync(out + row * columns + column, tile, columns, wmma::mem_row_major);
        })"),
               Contains(R"(problem_size = ["rows", "columns"])") &&
                   Contains("block_size_x = [32, 64, 128, 256]") && !Contains("read_write") &&
                   !Contains("ample"));
}

TEST_CASE_METHOD(Proposing, "dynamic shared memory is that of the source's launch") {
    const std::string kernel = R"(
        #ifndef USE_PAIRS
        #define USE_PAIRS 0
        #endif
        #if USE_PAIRS
        #define ROWS 2
        #else
        #define ROWS 1
        #endif
        #define MOST(a, b) (a > b ? a : b)
        __global__ void k(float* x, int n) {
            extern __shared__ float room[];
            x[blockIdx.x * blockDim.x + threadIdx.x] = room[ROWS * threadIdx.x];
        }
        void start(int unknown) {
            enum { ROOM = MOST(ROWS * 3000 * sizeof(double), 32768) };
            dim3 threads(128);
            const int padded = threads.x + 1;
            int asked = 0, counted = 0;
            double share = 2;
            while (ask(&asked)) counted++;
            k<<<1, threads, )";
    CHECK_THAT(propose("a.cu", kernel + "ROOM>>>(0, 0); }"),
               Contains("max(48000 if USE_PAIRS == 1 else 32768, 8 * block_size_x)"));
    CHECK_THAT(propose("b.cu", kernel + "padded * sizeof(short)>>>(0, 0); }"),
               Contains(R"(shared_bytes = "(block_size_x + 1) * 2")") && !Contains("Check that"));
    for (const std::string name : {"unknown", "asked", "counted", "share"}) {
        CHECK_THAT(propose(name + ".cu", kernel + name + ">>>(0, 0); }"),
                   Contains(R"(shared_bytes = "8 * block_size_x")") && Contains("Check that"));
    }
}

TEST_CASE_METHOD(Proposing, "whole steps, guards and vector loads reach no further than the size") {
    CHECK_THAT(propose("k.cu", R"(
        __global__ void k(float* y, const float* tiled, const float* guarded, const float* beyond,
                          const float* wide, const float* few, int n) {
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i >= n) return;
            for (int at = 0; at < n; at += 8) y[i] += tiled[at + threadIdx.x % 8];
            for (int at = 0; at < n; at += 4) y[i] += reinterpret_cast<const float4*>(&wide[at])[0].w;
            for (int at = 0; at < 10; at += 4) y[i] += few[at];
            if (i + 2 < n) y[i] += guarded[i + 2] + beyond[i + 3];
        })"),
               Contains(R"("tiled", type = "float32", size = "n")") &&
                   Contains(R"("wide", type = "float32", size = "n")") &&
                   Contains(R"("guarded", type = "float32", size = "n")") &&
                   Contains(R"("beyond", type = "float32", size = "2 * n")") &&
                   Contains(R"("few", type = "float32", size = 10,)"));
}

TEST_CASE_METHOD(Proposing, "the warps of a block must span its tile") {
    CHECK_THAT(
        propose("k.cu", R"(
        template <int BM = 64, int BN = 64, int WM = 32, int WN = 32, int THREADS = 128>
        __global__ void __launch_bounds__(THREADS) k(float* c, int M, int N) {
            const int warp = threadIdx.x / 32;
            c += (blockIdx.y * BM + warp / (BN / WN) * WM) * N + blockIdx.x * BN + warp % (BN / WN) * WN;
            for (int row = 0; row < WM; ++row) c[row * N + threadIdx.x % WN] = 1;
        })"),
        Contains(
            "template_THREADS * template_WM * template_WN == 32 * template_BM * template_BN") &&
            Contains("template_BM % template_WM == 0"));
}

TEST_CASE_METHOD(Proposing, "blocks that overlap cover less than their threads") {
    CHECK_THAT(propose("k.cl", R"(
        #ifdef NARROW
        typedef float cell;
        #elif WIDE
        typedef double cell;
        #endif
        __kernel void k(__global cell* out, int2 shape, int halo) {
            const int x = get_group_id(0) * (get_local_size(0) - 2 * halo) + get_local_id(0);
            if (x < shape.x) out[x] = 1;
        })"),
               Contains(R"(grid_divisors = ["block_size_x - 2 * halo"])") &&
                   Contains("block_size_x > 2 * halo") && Contains(R"(defines = ["NARROW"])") &&
                   Contains(R"(value = ["shape_x", "shape_y"])") &&
                   Contains(R"(problem_size = ["shape_x"])"));
}

TEST_CASE_METHOD(Proposing, "a pointer that a do loop advances reaches far") {
    CHECK_THAT(propose("k.cu", R"(
        __global__ void k(float* out, int n) { do { *out = 0; out += n; } while (--n); })"),
               Contains("ample"));
}

TEST_CASE_METHOD(Proposing, "rows are no longer than a fixed pitch") {
    CHECK_THAT(propose("k.cl", R"(
        __kernel void k(__global float* out, int width, int height) {
            const int x = get_global_id(0), y = get_global_id(1);
            if (x < width && y < height) out[y * 256 + x] = x;
        })"),
               Contains("width = 256"));
}

TEST_CASE_METHOD(Proposing, "an axis that only numbers the threads of a block is not launched") {
    CHECK_THAT(propose("k.cu", R"(
        __global__ void k(float* out) { out[threadIdx.y * blockDim.x + threadIdx.x] = 0; })"),
               Contains(R"(block = ["block_size_x"])"));
}

TEST_CASE_METHOD(Proposing, "several kernels become one sequence that shares their arguments") {
    CHECK_THAT(
        propose("two.cl", R"(
        __kernel void spread(__global float* grid, __global const float* x, int width, int height) {
            const int i = get_global_id(0), j = get_global_id(1);
            if (i < width && j < height) grid[j * width + i] = x[i];
        }
        __kernel void gather(__global int* x, __global const float* grid, int width, int height) {
            const int i = get_global_id(0);
            if (i < width) x[i] = grid[i];
        })",
                false, "spread, gather"),
        Contains("[kernel.two]") && Contains("\nproblem_size = [\"width\", \"height\"]") &&
            Contains(
                R"({ entry = "gather", arguments = ["x_2", "grid", "width", "height"], block = ["block_size_x_2"], problem_size = ["width"] })") &&
            Contains(
                R"-(size = "max(height * width, width)", fill = "random", access = "read_write")-") &&
            Contains("block_size_x = 16, block_size_y = 16, block_size_x_2 = 256"));
}

TEST_CASE_METHOD(Proposing, "what cannot be proposed is named") {
    CHECK_THROWS_WITH(propose("k.txt", ""), Contains(".cu for CUDA"));
    CHECK_THROWS_WITH(propose("k.c", ""), Contains("this is C;"));
    CHECK_THROWS_WITH(propose("k.cu", "int main() {}"), Contains("no __global__"));
    CHECK_THROWS_WITH(propose("k.cl", "kernel void k(read_only image2d_t picture) {}"),
                      Contains("'picture' of k has the type 'image2d_t'"));
    CHECK_THROWS_WITH(proposeProject({folder.write("k.cu", tiledProduct), {}, "prodcut"}),
                      Contains("did you mean 'product'"));
}

TEST_CASE_METHOD(Proposing, "a source cut off anywhere gives a project or an InputError") {
    std::size_t proposed = 0;
    const std::string source = "#define F(a, b) a##b\n#if defined(X)\n#endif\n" + tiledProduct +
                               "int main() { dim3 b(1); b.y = 2; for (a::b<c> d = 0; d < 2; d += "
                               "1) product<<<1, b>>>(0); }";
    for (std::size_t length = 0; length <= source.size(); ++length) {
        try {
            proposeProject({folder.write("k.cu", source.substr(0, length))});
            ++proposed;
        } catch (const InputError& error) {
            REQUIRE_THAT(error.what(), Contains("k.cu"));
        }
    }
    CHECK(proposed > 0);
}

TEST_CASE("a set-up kernel is passed over, but not one that merely has its letters") {
    Proposing proposing;
    CHECK_THAT(proposing.propose("k.cu", R"(#define BOUNDS(threads) __launch_bounds__(threads)
#define ALIAS BOUNDS
__global__ void init_field(float* y) { y[threadIdx.x] = 0; }
__global__ void ALIAS(256) finite_difference(float* y) { y[threadIdx.x] += 1; })"),
               Contains("[kernel.finite_difference]"));
}

TEST_CASE("each launch of a sequence has template parameters of its own") {
    Proposing proposing;
    CHECK_THAT(proposing.propose("k.cu", R"(
template <int N> __global__ void a(float* y) { y[blockIdx.x * N + threadIdx.x] = 1; }
template <int N> __global__ void b(float* y) { y[blockIdx.x * N + threadIdx.x] += 1; })",
                                 false, "a,b"),
               Contains("a<template_N>") && Contains("b<template_N_2>"));
}
