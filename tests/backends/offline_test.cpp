#include <catch2/catch.hpp>

#include "backends/offline/offline_compiler.h"
#include "tests/backends/compiling.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

/// Counts the calls of a real compiler.
struct CountedCompiler final : Compiler {
    std::unique_ptr<Compiler> real;
    int calls = 0;

    std::vector<Built> compile(std::span<const Build> builds) override {
        ++calls;
        return real->compile(builds);
    }
};

struct BothCompilers {
    CountedCompiler* runtime;
    std::unique_ptr<Compiler> both;

    explicit BothCompilers(const DeviceInfo& target) {
        auto counted = std::make_unique<CountedCompiler>();
        counted->real = test::runtimeCompiler(target);
        runtime = counted.get();
        both = withOfflineCompiler(std::move(counted), target);
    }
    [[nodiscard]] Built compile(const Build& build) const {
        return both->compile({&build, 1}).front();
    }
};

std::optional<DeviceInfo> offlineTarget(const std::string& name) {
    std::optional<DeviceInfo> target = test::compileTarget(name);
    if (!target || !offlineCompilerName(*target).empty()) return target;
    // ./dev test installs nvcc, but not hipcc.
    REQUIRE(target->api == Api::Hip);
    test::reportSkip("there is no hipcc in ROCM_PATH or PATH");
    return {};
}

}  // namespace

TEST_CASE("nvcc and hipcc describe a build as the run-time compilers do") {
    const auto target = offlineTarget(GENERATE("sm_90", "gfx90a"));
    if (!target) return;
    const BothCompilers compilers(*target);
    Build build = test::assortedBuild(48);
    build.toolchain = Toolchain::Hipcc;
    build.wantAssembly = true;
    build.defines.clear();
    build.options = {"-Droom=(sizeof(\"$(x),`y`\") + 39)"};
    const Built built = compilers.compile(build);
    test::checkAssorted(built, 48);
    CHECK_THAT(built.assembly, Contains(target->target) && Contains("plain"));
    CHECK(built.note.empty());
    CHECK(compilers.runtime->calls == 0);
}

TEST_CASE("a whole program needs only the run-time compiler, which sees its host code once") {
    const auto target = test::compileTarget(GENERATE("sm_90", "gfx90a"));
    if (!target) return;
    const BothCompilers compilers(*target);
    Build build = test::buildOf(R"(#include <cfloat>
#include <vector>
__global__ void k(Real* y, uint32_t n) { *y = n > uint(M_PI) ? FLT_MAX : INFINITY; }
int main() {
    std::vector<Real> y(1);
    k<<<1, 1>>>(y.data(), 1);
    return hipDeviceSynchronize();
})");
    for (const char* type : {"float", "double"}) {
        build.defines = {{"Real", type}};
        const Built built = compilers.compile(build);
        INFO(built.log);
        REQUIRE(built.status == Status::Ok);
        CHECK_THAT(built.note, Contains("without its host code"));
        CHECK_THAT(test::signatureText(built.binary.functions.at(0)), Contains(type));
    }
    CHECK(compilers.runtime->calls == 3);
}

TEST_CASE("a source's other kernels are compiled once, and for a build that must be plain") {
    const BothCompilers compilers(test::compileTarget("sm_90").value());
    Build build = test::buildOf("__global__ void other() {}\n__global__ void k() {}");
    const auto hasOther = [&] {
        const Binary binary = compilers.compile(build).binary;
        REQUIRE(binary.image);
        const bool found = binary.image->find("other") != std::string::npos;
        CHECK(binary.byShortcut != found);
        return found;
    };
    build.alone = false;
    CHECK(hasOther());
    CHECK_FALSE(hasOther());
    build.alone = true;
    CHECK(hasOther());
}

TEST_CASE("too much shared memory is named, also after a warning, and needs no second compiler") {
    const BothCompilers compilers(test::compileTarget("sm_90").value());
    const Built built = compilers.compile(test::buildOf(R"(#include <vector>
__global__ void k(int* y) {
    int unused = 1;
    __shared__ int tile[20000];
    tile[y[0]] = y[1];
    y[2] = tile[y[3]];
})"));
    CHECK_THAT(firstError(built.log), Contains("48 KiB"));
    CHECK_THAT(built.note, Contains("without its host code"));
}

TEST_CASE("a kernel that needs the host's headers switches, and its errors keep their lines") {
    const auto target = offlineTarget(GENERATE("sm_90", "gfx90a"));
    if (!target) return;
    const BothCompilers compilers(*target);
    Build build = test::buildOf(R"(#include <stdio.h>
__global__ void k(Real* y) { *y = BUFSIZ; }
void start(Real* y) { k<<<1, 1>>>(y); (void)hipDeviceSynchronize(); })");
    build.defines = {{"Real", "float"}};
    const Built good = compilers.compile(build);
    INFO(good.log);
    CHECK(good.status == Status::Ok);
    CHECK_THAT(good.note, Contains(target->api == Api::Hip ? "so hipcc does" : "so nvcc does"));
    build.defines = {{"Real", "flaot"}};
    const Built bad = compilers.compile(build);
    CHECK(bad.status == Status::CompileError);
    CHECK_THAT(firstError(bad.log), Contains("user.cu(2)") || Contains("user.cu:2:"));
}

TEST_CASE("CUB, host members and the rest of the C library's names go to nvcc") {
    const std::string source = GENERATE(
        "#include <cub/cub.cuh>\n__global__ void k(cub::NullType*) {}",
        "struct Box { int host() { return 1; } };\n__global__ void k(Box) {}",
        "__global__ void k(int32_t* y, uint, ulong) { *y = M_E < INFINITY ? INT_MAX : 0; }");
    const Built built = BothCompilers(offlineTarget("sm_90").value())
                            .compile(test::buildOf(source, {"k"}, Language::Cuda));
    INFO(source << "\n" << built.log);
    CHECK(built.status == Status::Ok);
    CHECK_THAT(built.note, Contains("nvcc"));
}

TEST_CASE("an ordinary error costs no offline compile") {
    const auto target = test::compileTarget(GENERATE("sm_90", "gfx90a"));
    if (!target) return;
    const std::string source = GENERATE("__global__ void k(int* y) { *y = nothing; }",
                                        "#include \"misspelt.h\"", "__device__ void f(flaot* y) {}",
                                        "__global__ void k() { static_assert(sizeof(int) == 1); }");
    const Built built = BothCompilers(*target).compile(test::buildOf(source));
    CHECK(built.status == Status::CompileError);
    CHECK(built.note.empty());
    CHECK_THAT(firstError(built.log), Contains("user.cu"));
}

TEST_CASE("an option cannot choose a compiler or reach a shell") {
    Build build = test::buildOf("__global__ void k() {}");
    build.toolchain = Toolchain::Nvcc;
    build.options = {GENERATE("-ccbin=other", "-I$(pwd)")};
    const Built built = BothCompilers(offlineTarget("sm_90").value()).compile(build);
    CHECK(built.status == Status::CompileError);
    CHECK_THAT(built.log, Contains("the option '" + build.options[0]));
}

TEST_CASE("a missing or unsuitable offline compiler is named") {
    const auto target = test::compileTarget("gfx942");
    if (!target) return;
    const std::string path = std::getenv("PATH");
    setenv("PATH", "", 1);
    const bool partOfRocm = !offlineCompilerName(*target).empty();
    const BothCompilers compilers(*target);
    setenv("PATH", path.c_str(), 1);
    Build build = test::buildOf("#include <vector>\n__global__ void k(std::vector<int>*) {}");
    if (partOfRocm) {
        test::reportSkip("ROCm has hipcc here, so its absence cannot be tested");
    } else {
        CHECK_THAT(firstError(compilers.compile(build).log), Contains("hipcc was not found"));
    }
    build.toolchain = Toolchain::Nvcc;
    CHECK_THAT(compilers.compile(build).log, Contains("nvcc, which cannot compile for AMD"));
}

TEST_CASE("NVRTC and nvcc both take each spelling of a macro's option") {
    Build build = test::buildOf(R"(static_assert(A + B + C + D + E == 31);
#ifdef F
#error F is still defined
#endif
__global__ void k() {})",
                                {"k"}, Language::Cuda);
    build.toolchain = GENERATE(Toolchain::Default, Toolchain::Nvcc);
    build.options = {"-DA",  "-D=B=2", "-D C=4", "-D", "D=8", "--define-macro",
                     "E=16", "-DF",    "-U",     "F"};
    const Built built = BothCompilers(offlineTarget("sm_90").value()).compile(build);
    INFO(built.log);
    CHECK(built.status == Status::Ok);
    CHECK(built.note.empty());
}
