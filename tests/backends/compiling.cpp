#include "tests/backends/compiling.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <map>

#include "backends/cuda/nvrtc_compiler.h"
#include "backends/cuda/toolkit.h"
#include "backends/hip/hiprtc_compiler.h"
#include "tests/support/environment.h"

namespace hone::test {

std::optional<DeviceInfo> compileTarget(const std::string& name) {
    if (name.starts_with("sm_"))
        return DeviceInfo{.compiler = cuda::findNvrtc(cuda::newestNvrtc, name).name(),
                          .target = name};
    try {
        return DeviceInfo{.api = Api::Hip, .compiler = hip::hiprtcName(), .target = name};
    } catch (const Error& error) {
        const char* ci = std::getenv("CI");
        if (ci != nullptr && ci == std::string_view("true")) FAIL(error.what());
        reportSkip(
            "compiling for AMD needs HIPRTC: point ROCM_PATH at ROCm 6 or 7, or install "
            "micromamba, with which ./dev test gets it");
        return {};
    }
}

std::unique_ptr<Compiler> runtimeCompiler(const DeviceInfo& target) {
    return target.api == Api::Hip ? hip::makeHiprtcCompiler(target)
                                  : cuda::makeNvrtcCompiler(target);
}

Build buildOf(const std::string& source, const std::vector<std::string>& entries,
              Language language) {
    Build build{.source = std::make_shared<const std::string>("#line 1 \"user.cu\"\n" + source),
                .language = language};
    for (const std::string& name : entries) build.entries.push_back({name});
    return build;
}

std::string signatureText(const Function& function) {
    std::vector<std::string> parts;
    for (const SignatureEntry& entry : function.signature.value())
        parts.push_back(fmt::format("{}{}:{}", entry.type, entry.pointer ? "*" : "", entry.bytes));
    return join(parts, " ");
}

Build assortedBuild(int room) {
    Build build = buildOf(R"(#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
__constant__ float unset[4];
__constant__ float given[2] = {1, 2};
__device__ int counter;
struct Box { double low; int sides[3]; };
extern "C" __global__ void plain(const __half* __restrict__ x, uint4* y, unsigned count) {
    __shared__ float tile[room];
    tile[threadIdx.x] = unset[count] + given[count] + counter++;
    __syncthreads();
    y->x = tile[count] + __half2float(*x);
}
namespace inner {
template <class V, int step> __global__ void scaled(V* y, Box box, char by) {
    *y = box.low * step + by;
}
})",
                          {"plain", "inner::scaled<float, 2>", "plain", "inner::scaled<short, 3>"});
    build.defines = {{"room", std::to_string(room)}};
    return build;
}

void checkAssorted(const Built& built, int room) {
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    const std::vector<Function>& functions = built.binary.functions;
    REQUIRE(functions.size() == 4);
    CHECK(functions[0].name == functions[2].name);
    CHECK((functions[0].name == "plain") != built.binary.byShortcut);
    CHECK_THAT(functions[1].name, Catch::Contains("5inner6scaledIfLi2E"));
    CHECK(signatureText(functions[0]) == "float16*:8 uint4*:8 unsigned int:4");
    CHECK_THAT(signatureText(functions[3]),
               Catch::StartsWith("short*:8 ") && Catch::EndsWith("Box:24 char:1"));
    CHECK(functions[0].resources.sharedBytes == 4 * room);
    CHECK(functions[1].resources.sharedBytes == 0);
    CHECK(functions[1].resources.registers > 0);
    CHECK(functions[1].resources.spillBytes == 0);
    std::map<std::string, std::pair<std::uint64_t, bool>> symbols;
    for (const Symbol& symbol : built.binary.symbols)
        symbols[symbol.name] = {symbol.bytes, symbol.blank};
    CHECK(built.binary.symbols.size() == 3);
    CHECK(symbols ==
          decltype(symbols){{"unset", {16, true}}, {"given", {8, false}}, {"counter", {4, false}}});
}

}  // namespace hone::test
