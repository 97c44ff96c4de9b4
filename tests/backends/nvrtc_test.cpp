#include <catch2/catch.hpp>

#include "backends/backends.h"
#include "core/compile/signature.h"
#include "core/project/load.h"
#include "core/schedule/inspect.h"
#include "core/schedule/planner.h"
#include "core/space/space.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

const DeviceInfo& hopper() {
    static const DeviceInfo target = backendFor(Api::Cuda).target("sm_90").value();
    return target;
}

std::vector<Built> compileForHopper(const std::vector<Build>& builds) {
    return backendFor(Api::Cuda).compiler(hopper())->compile(builds);
}

}  // namespace

TEST_CASE("a batch gives each configuration the code that it gets alone") {
    const std::string name = GENERATE("stencil", "reduction", "convolution", "gemm");
    const Kernel kernel =
        loadKernel(test::sourceFolder() / "resources/examples" / name / (name + ".hone.toml"));
    const Planner planner(kernel, hopper(), true);
    Random random(3);
    const std::vector builds{
        planner.plan(kernel.defaultConfiguration.value()).build,
        planner.plan(Space(kernel.parameters, kernel.constraints, kernel.constants).sample(random))
            .build};
    const std::vector<Built> together = compileForHopper(builds);
    const Built alone = compileForHopper({builds[1]}).front();
    INFO(together[1].log);
    REQUIRE(together[1].status == Status::Ok);
    CHECK(together[0].binary.functions[0].name != together[1].binary.functions[0].name);
    CHECK(together[1].binary.functions[0].resources.registers ==
          alone.binary.functions[0].resources.registers);
    CHECK(together[1].binary.functions[0].resources.sharedBytes ==
          alone.binary.functions[0].resources.sharedBytes);
    CHECK(together[1].binary.symbols.size() == alone.binary.symbols.size());
    CHECK_FALSE(signatureMismatch(kernel.program,
                                  planner.plan(kernel.defaultConfiguration.value()).launch,
                                  together[1].binary));
}

TEST_CASE("C linkage, headers, macros and symbols survive batching") {
    const auto source = std::make_shared<const std::string>(R"(#include <cuda_fp16.h>
#if n == 1
#define ROOM 16
#endif
#ifndef ROOM
#define ROOM 32
#endif
__constant__ float unset[4];
__constant__ float given[2] = {1, 2};
extern "C" __global__ void k(const __half* __restrict__ x, float (*y)[4], unsigned count) {
    __shared__ float room[ROOM];
    room[threadIdx.x] = unset[count] + given[count];
    __syncthreads();
    y[0][0] = room[count] + __half2float(*x);
})");
    const std::vector<Build> builds{
        {.source = source, .defines = {{"n", "1"}}, .entries = {{"k"}}},
        {.source = source, .defines = {{"n", "2"}}, .entries = {{"k"}}}};
    for (const Built& built : {compileForHopper(builds)[1], compileForHopper({builds[1]})[0]}) {
        INFO(built.log);
        REQUIRE(built.status == Status::Ok);
        CHECK(built.binary.functions[0].resources.sharedBytes == 128);
        REQUIRE(built.binary.symbols.size() == 2);
        for (const Symbol& symbol : built.binary.symbols)
            CHECK(symbol.blank == (symbol.name == "unset"));
        std::string types;
        for (const SignatureEntry& entry : built.binary.functions[0].signature.value())
            types += entry.type + (entry.pointer ? "*;" : ";");
        CHECK(types == "float16*;float*;unsigned int;");
    }
}

TEST_CASE("the inspector compiles CUDA without a GPU, and errors point at the user's lines") {
    test::TempFolder folder;
    setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
    folder.write("inner.h", "\n#if loop_unroll_factor_k\n#endif\ntypedef T Real;\n");
    folder.write("k.cu", R"(#include "inner.h"
template <class V> __global__ void k(V* y) {
    #pragma unroll loop_unroll_factor_k
    for (int j = 0; j < 64; ++j) y[j] += Real(1);
})");
    const Kernel kernel = loadKernel(folder.write("p.hone.toml", R"(format = 1
[kernel.k]
source = "k.cu"
entry = "k<T>"
problem_size = [1]
arguments = [{ name = "y", type = "float32", size = 64 }]
parameters = { T = ["float", "flaot", "double"], loop_unroll_factor_k = [0, 2] })"));
    Control control;
    Inspector inspector(control);
    const Inspection good = inspector.inspect(kernel, {0, 0}, "sm_90");
    CHECK(good.compiled);
    CHECK(good.log.empty());
    CHECK(good.metrics[metric::Occupancy] > 0);
    CHECK_THAT(good.assembly, Contains(".target sm_90"));
    CHECK(inspector.inspect(kernel, {0, 1}, "sm_90").assembly.size() < good.assembly.size());
    CHECK_THAT(inspector.inspect(kernel, {1, 0}, "sm_90").log, Contains("inner.h(4): error"));
    CHECK_THROWS_WITH(inspector.inspect(kernel, {2, 0}, "sm_90"), Contains("is double*"));
}
