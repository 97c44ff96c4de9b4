#include "backends/cuda/toolkit.h"

#include <catch2/catch.hpp>

#include "backends/backends.h"
#include "backends/offline/offline_compiler.h"
#include "core/base/command.h"
#include "tests/backends/compiling.h"
#include "tests/support/environment.h"

namespace hone::test {
namespace {

using Catch::Contains;

/// CUDA_HOME is a toolkit of CUDA 12 as pip lays it out, whose NVRTC knows sm_70 and sm_80 and
/// compiles nothing.
class OldToolkit {
public:
    OldToolkit() {
        const std::filesystem::path source = folder.write("cuda_nvrtc/lib/nvrtc.c", R"(
int nvrtcVersion(int* major, int* minor) { *major = 12; *minor = 99; return 0; }
int nvrtcGetNumSupportedArchs(int* count) { *count = 2; return 0; }
int nvrtcGetSupportedArchs(int* list) { list[0] = 70; list[1] = 80; return 0; })");
        REQUIRE(runProgram({{"cc", "-shared", "-fPIC", source, "-o", "libnvrtc.so.12"},
                            source.parent_path()})
                    .failure.empty());
        folder.write("cuda_runtime/include/cuda_fp16.h", "");
        if (const char* home = std::getenv("CUDA_HOME")) m_before = home;
        setenv("CUDA_HOME", (folder.path() / "cuda_nvrtc").c_str(), 1);
    }
    ~OldToolkit() { m_before ? setenv("CUDA_HOME", m_before->c_str(), 1) : unsetenv("CUDA_HOME"); }

    TempFolder folder;

private:
    std::optional<std::string> m_before;
};

}  // namespace

TEST_CASE("the NVRTC is that of the first toolkit that suits the driver and the GPU", "[toolkit]") {
    const std::string usual = cuda::findNvrtc(cuda::newestNvrtc, "sm_90").name();
    const OldToolkit old;
    CHECK_THAT(cuda::findNvrtc(13, "sm_80").name(), Contains("NVRTC 12.99"));
    CHECK_THAT(cuda::findNvrtc(13, "sm_70").name(), Contains("NVRTC 12.99"));
    CHECK(cuda::findNvrtc(13, "sm_90a").name() == usual);
    CHECK(cuda::findNvrtc(12, "sm_90").major == 12);
    CHECK_THROWS_WITH(cuda::findNvrtc(11), Contains("runs CUDA 11 and older"));
}

TEST_CASE("a target that no NVRTC knows is refused, with those that it does know", "[toolkit]") {
    Backend& backend = backendFor(Api::Cuda);
    const DeviceInfo target = backend.target(GENERATE("sm_20", "sm_900", "sm_x")).value();
    CHECK_THROWS_AS(backend.compiler(target), InputError);
    CHECK_THROWS_WITH(backend.compiler(target),
                      Contains("cannot compile for " + target.target) && Contains(", sm_90"));
}

TEST_CASE("headers and nvcc are of NVRTC's major version", "[toolkit]") {
    OldToolkit old;
    const cuda::Nvrtc nvrtc = cuda::findNvrtc(12);
    const std::filesystem::path root = canonical(old.folder.path());
    CHECK(cuda::headersFor(nvrtc, {.compiler = nvrtc.name()}) ==
          std::vector{root / "cuda_runtime/include", root / "cuda_cccl/include",
                      root / "cuda_nvcc/include"});

    old.folder.write("cuda_nvrtc/include/cuda.h", "#pragma once\n#define CUDA_VERSION 12080\n");
    // Its size, which names it, is 0x10.
    permissions(old.folder.write("cuda_nvrtc/bin/nvcc", "#!/bin/sh\nfalse\n"),
                std::filesystem::perms::owner_all);
    CHECK_THAT(offlineCompilerName({.compiler = "NVRTC 12.8"}), Contains("(build 10-"));
    CHECK_THAT(offlineCompilerName({.compiler = "NVRTC 13.0"}), !Contains("(build 10-"));
}

}  // namespace hone::test
