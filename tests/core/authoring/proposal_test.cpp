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
    std::string propose(const std::string& file, const std::string& source, bool guard = false) {
        proposal = proposeProject({.source = folder.write(file, source), .guard = guard});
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
               Contains("TILE = 16  # must match") && Contains("TILE is not tuned") &&
                   Contains(R"(block = ["TILE", "TILE"])") &&
                   Contains(R"(problem_size = ["N", "M"])") &&
                   Contains(R"("a", type = "float32", size = "K * M")") &&
                   Contains(R"("b", type = "float32", size = "K * N")"));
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

TEST_CASE_METHOD(Proposing, "host code is pointed out") {
    CHECK_THAT(propose("k.cu", R"(#define N 1000000
        __global__ void k(int* x) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < N) x[i] = i; }
        int main() { k<<<1, 1>>>(0); return EXIT_SUCCESS; })"),
               Contains("host code") && Contains(R"(size = "N" })") && !Contains("defines"));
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
    const std::string source = "#define F(a, b) a##b\n#if defined(X)\n#endif\n" + tiledProduct;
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
