#include <catch2/catch.hpp>

#include "tests/backends/compiling.h"

using namespace hone;
using Catch::Contains;

namespace {

Built compileAtRunTime(const DeviceInfo& target, const Build& build) {
    return test::runtimeCompiler(target)->compile({&build, 1}).front();
}

}  // namespace

TEST_CASE("every entry is compiled and described, for each target") {
    const std::string name =
        GENERATE("sm_90", "sm_120", "gfx90a:sramecc+:xnack-", "gfx942", "gfx1100", "gfx1201");
    INFO(name);
    const auto target = test::compileTarget(name);
    if (!target) return;
    Build build = test::assortedBuild(48);
    build.wantAssembly = true;
    const Built built = compileAtRunTime(*target, build);
    test::checkAssorted(built, 48);
    CHECK(built.log.empty());
    CHECK_THAT(built.assembly, Contains(name));
    if (target->api != Api::Hip) return;
    CHECK_THAT(built.assembly,
               Contains("\nplain:\n") && Contains("s_endpgm") && !Contains("not an instruction"));
    CHECK(built.binary.functions[0].resources.blockMultiple ==
          (name.starts_with("gfx9") ? 64 : 32));
}

TEST_CASE("each build of a batch gets its own entries and variables") {
    const auto target = test::compileTarget(GENERATE("sm_90", "gfx942"));
    if (!target) return;
    const std::vector builds{test::assortedBuild(16), test::assortedBuild(32)};
    const std::vector<Built> results = test::runtimeCompiler(*target)->compile(builds);
    test::checkAssorted(results.at(0), 16);
    test::checkAssorted(results.at(1), 32);
    CHECK(results[0].binary.image == results[1].binary.image);
}

TEST_CASE("errors point at the user's lines, and an entry must be a kernel") {
    const auto target = test::compileTarget(GENERATE("sm_90", "gfx942"));
    if (!target) return;
    const Built typo =
        compileAtRunTime(*target, test::buildOf("\n__global__ void k(int* y) { *y = nothing; }"));
    CHECK(typo.status == Status::CompileError);
    CHECK_THAT(firstError(typo.log), Contains("user.cu(2)") || Contains("user.cu:2:"));
    const Built helper = compileAtRunTime(*target, test::buildOf("__device__ void k() {}"));
    CHECK(helper.status == Status::CompileError);
    CHECK_THAT(helper.log, Contains("__global__"));
}

TEST_CASE("the sizes of parameters beyond 4 KiB are read") {
    const Built built =
        compileAtRunTime(*test::compileTarget("sm_90"),
                         test::buildOf("struct Big { int v[5000]; };"
                                       "__global__ void k(int* y, Big big) { *y = big.v[4999]; }"));
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    CHECK(test::signatureText(built.binary.functions[0]) == "int*:8 Big:20000");
}

TEST_CASE("a code object tells AGPRs, spills and the largest block") {
    const auto target = test::compileTarget("gfx942");
    if (!target) return;
    const Built built =
        compileAtRunTime(*target, test::buildOf(R"(
__global__ void accumulating(_Float16* y) { asm volatile("" ::: "v7", "a39"); }
template <int block> __global__ void __launch_bounds__(block) hungry(volatile float* y) {
    float held[160];
    _Pragma("unroll") for (int j = 0; j < 160; ++j) held[j] = y[threadIdx.x];
    _Pragma("unroll") for (int j = 0; j < 160; ++j) y[threadIdx.x] = held[j];
})",
                                                {"accumulating", "hungry<256>", "hungry<1024>"}));
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    const std::vector<Function>& functions = built.binary.functions;
    CHECK(functions[0].resources.registers == 8 + 40);
    CHECK(test::signatureText(functions[0]) == "float16*:8");
    CHECK(functions[1].resources.maxBlockSize == 256);
    CHECK(functions[1].resources.registers >= 160);
    CHECK(functions[1].resources.spillBytes == 0);
    CHECK(functions[2].resources.registers <= 128);
    CHECK(functions[2].resources.spillBytes >= (160 - 128) * 4);
}

TEST_CASE("HIP's own spellings compile for NVIDIA as for AMD") {
    const auto target = test::compileTarget(GENERATE("sm_90", "gfx942"));
    if (!target) return;
    Build build = test::buildOf(R"(#include <hip/hip_runtime.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#if defined(__HIP_PLATFORM_NVIDIA__) == defined(__HIP_PLATFORM_AMD__) || !__HIP_DEVICE_COMPILE__
#error no platform
#endif
#ifdef __HIP_PLATFORM_NVIDIA__
#include <hip/hip_fp8.h>
static_assert(sizeof(__hip_fp8_e4m3) == 1 && sizeof(__hip_bfloat162) == 4);
#endif
__global__ void k(float* y, const hip_bfloat16* x, hipFloatComplex z) {
    HIP_DYNAMIC_SHARED(float, tile)
    float v = float(x[hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x]) + hipCrealf(hipCmulf(z, z));
    tile[__lane_id()] = __shfl_down(v, 1) + __shfl_xor(v, 2, 16) + __shfl_up(v, 1) + __shfl(v, 0);
    cooperative_groups::this_thread_block().sync();
    if (__any(v > 0) && !__all(v > 1)) unsafeAtomicAdd(y, tile[__popcll(__ballot(v > 2))]);
    atomicAddNoRet(y + 1, v);
})");
    build.wantAssembly = true;
    const Built built = compileAtRunTime(*target, build);
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    CHECK(test::signatureText(built.binary.functions[0]) == "float*:8 bfloat16*:8 float2:8");
    if (target->api == Api::Hip) return;
    CHECK_THAT(built.assembly, Contains("shfl.sync.down") && Contains("vote.sync.ballot"));
    build.language = Language::Cuda;
    CHECK_THAT(compileAtRunTime(*target, build).log, Contains("hip/hip_runtime.h"));
}
