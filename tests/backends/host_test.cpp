#include <catch2/catch.hpp>
#include <cfenv>
#include <filesystem>

#include "backends/backends.h"
#include "backends/host/compiler.h"
#include "core/base/files.h"
#include "core/schedule/build_plan.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

Build hostBuild(Language language, const std::string& source, const std::vector<std::string>& names,
                const std::vector<std::string>& options = {}, const std::string& file = "user") {
    Build build{
        .source = std::make_shared<const std::string>("#line 1 \"" + file + "\"\n" + source),
        .defines = {{"factor", "3"}},
        .language = language,
        .options = options};
    for (const std::string& name : names) build.entries.push_back({name});
    return build;
}

std::string spelt(const Function& function) {
    std::vector<std::string> types;
    for (const SignatureEntry& entry : function.signature.value())
        types.push_back(entry.type + (entry.pointer ? "*" : ""));
    return join(types, ", ");
}

std::size_t threadsOfThisProcess() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// The host device, with a buffer of four floats.
struct Host {
    Built compile(const Build& build) {
        return backend.compiler(info)->compile({&build, 1}).front();
    }

    Binary binaryOf(const Build& build) {
        const Built built = compile(build);
        INFO(built.log);
        REQUIRE(built.status == Status::Ok);
        CHECK(built.log.empty());
        return built.binary;
    }

    std::string errorOf(const Build& build) {
        const Built built = compile(build);
        CHECK(built.status == Status::CompileError);
        return firstError(built.log);
    }

    /// The buffer starts as 1, 2, 3, 4 and is the first argument.
    std::vector<float> run(const Binary& binary, std::size_t function,
                           std::vector<CallArgument> arguments = {}, std::uint64_t threads = 0) {
        std::vector<float> values{1, 2, 3, 4};
        device->write(*buffer, values.data(), bytes);
        arguments.insert(arguments.begin(), Pointer{buffer.get()});
        device->launch({&binary, function, {.threads = threads}, arguments});
        device->read(*buffer, 0, bytes, values.data());
        return values;
    }

    double time(const std::vector<Call>& calls) {
        return device->time(calls, 1, {}, [] {}).front().milliseconds;
    }

    static constexpr std::size_t bytes = 4 * sizeof(float);
    Backend& backend = backendFor(Api::Host);
    DeviceInfo info = backend.devices().front();
    std::unique_ptr<Device> device = backend.open(info);
    std::unique_ptr<DeviceMemory> buffer = device->allocate(bytes, Placement::Device);
};

using Floats = std::vector<float>;

}  // namespace

TEST_CASE_METHOD(Host, "the host is a device, and compiles the checking code", "[host]") {
    CHECK(findDevice("", Language::Fortran, false).id == "host");
    CHECK(info.multiprocessors > 0);
    CHECK(info.memoryBytes > 0);
    CHECK_THAT(spelt(binaryOf(helperBuild(info)).functions[0]), Catch::StartsWith("char*, char*"));
    CHECK(device->allocate(std::size_t{1} << 60, Placement::Device) == nullptr);
}

TEST_CASE_METHOD(Host, "C functions get arrays, scalars and structs", "[host]") {
    const Binary binary =
        binaryOf(hostBuild(Language::C, R"(#include <math.h>
#include <stdint.h>
typedef float row[2];
struct shift { double by; float* to; };
void index(float* restrict y, int64_t n, const float a);
void index(float* restrict y, int64_t n, const float a __attribute__((unused))) {
    for (int i = 0; i < n; ++i) y[i] = factor * cbrtf(a) * y[i];
}
static int grid(float y[2][2], int n, float (*z)[n], row r) { y[1][0] = z[1][1] + r[1]; return n; }
void moved(void* y, struct shift s) { s.to[0] = ((float*)y)[3] + s.by; }
)",
                           {"index", "grid", "moved", "index"},
                           {"-std=c99 -Wall -Wextra", "-pedantic -Werror -fno-builtin"}));
    CHECK(spelt(binary.functions[0]) == "float*, long, float");
    CHECK(spelt(binary.functions[1]) == "float*, int, float*, float*");
    const Pointer y{buffer.get()};
    CHECK(run(binary, 3, {scalarArgument(std::int64_t{3}), scalarArgument(8.0F)}) ==
          Floats{6, 12, 18, 4});
    CHECK(run(binary, 1, {scalarArgument(2), y, y}) == Floats{1, 2, 6, 4});
    const std::string shift = std::get<std::string>(scalarArgument(std::array{0.5, 0.0}));
    CHECK(run(binary, 2, {StructValue{shift, {{8, y}}}}) == Floats{4.5, 2, 3, 4});

    CHECK_THROWS_WITH(run(binary, 0), Contains("takes 3 arguments, but is given 1"));
    CHECK_THROWS_WITH(
        run(binary, 1, {scalarArgument(2), scalarArgument(2.0), y}),
        Contains("argument 3 is a value of 8 bytes, but the function takes a buffer"));
    CHECK_THROWS_WITH(run(binary, 2, {StructValue{"four"}}), Contains("takes a value of 16 bytes"));
    CHECK_THROWS_WITH(run(binary, 2, {LocalMemory{4}}), Contains("no local memory"));
}

TEST_CASE_METHOD(Host, "C++ entries may be templates, take references and throw", "[host]") {
    Build build = hostBuild(Language::Cpp, R"(#define T 1
namespace blas {
template <class Real, int N> void scale(Real* __restrict__ y, const Real& a) noexcept {
    for (int i = 0; i < N; ++i) y[i] *= a * factor;
}
}
extern "C" void first(float& y) { y = 7; }
void fail(const float (*)[2]) { throw 1; }
)",
                            {"blas::scale<float, 2>", "first", "fail"}, {"-Wall -Wextra -Werror"});
    build.entries[1].arguments = {{"float32", true}};
    build.wantAssembly = true;
    const Built built = compile(build);
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    CHECK_THAT(built.assembly, Contains("first:"));
    CHECK(spelt(built.binary.functions[0]) == "float*, float");
    CHECK(spelt(built.binary.functions[2]) == "float*");
    CHECK(run(built.binary, 0, {scalarArgument(2.0F)}) == Floats{6, 12, 3, 4});
    CHECK(run(built.binary, 1) == Floats{7, 2, 3, 4});
    CHECK_THROWS_AS(run(built.binary, 2), DeviceFault);
}

TEST_CASE_METHOD(Host, "Fortran procedures are called however they are declared", "[host]") {
    const Binary binary = binaryOf(hostBuild(Language::Fortran, R"(module Kernels
contains
  subroutine Scale(y, n)  ! it's in a module
    integer, intent(in) :: n
    real :: y(n)
    y = y * factor
  end subroutine
  real(8) function timed(y)
    real :: y(2, 2)
    timed = y(2, 2)
  end function
end module
subroutine bound(y, a, n) bind(C, name="Bound_c")
  use iso_c_binding
  real(c_float) :: y(*)
  real(c_double), value :: a
  integer(c_int64_t) :: n
  y(n) = real(a)
  n = 1
end subroutine
subroutine plain(y)
  dimension y(4)
  y(1) = 9
end
)",
                                             {"SCALE", "Bound_c", "plain", "kernels::timed"}));
    CHECK(spelt(binary.functions[1]) == "float32*, float64, int64");
    CHECK(run(binary, 0, {scalarArgument(2)}) == Floats{3, 6, 3, 4});
    CHECK(run(binary, 1, {scalarArgument(0.5), scalarArgument(std::int64_t{3})}) ==
          Floats{1, 2, 0.5, 4});
    CHECK(run(binary, 2) == Floats{9, 2, 3, 4});
    CHECK(time({{&binary, 3, {}, {Pointer{buffer.get()}}}}) == 4);

    const std::string fixed =
        "      SUBROUTINE OLD(Y)\nC     A COMMENT\n      Y =\n     & factor\n      END\n";
    Build old = hostBuild(Language::Fortran, fixed, {"old"}, {"-fno-underscoring"}, "old.F");
    old.entries[0].arguments = {{"float32", true}};
    CHECK(run(binaryOf(old), 0) == Floats{3, 2, 3, 4});
}

TEST_CASE_METHOD(Host, "host compile errors name the cause and the user's line", "[host]") {
    using enum Language;
    const auto error = [&](Language language, const std::string& source) {
        return errorOf(hostBuild(language, source, {"f"}));
    };
    CHECK_THAT(error(C, "void f(void) {\n  nothing = 1;\n}"), Contains("user:2:"));
    CHECK_THAT(error(C, "void f(int (*g)(int)) {}"), Contains("takes a function"));
    CHECK_THAT(error(Cpp, "void f(int (*g)(int)) {}"), Contains("takes a function"));
    CHECK_THAT(error(Cpp, "template <class T> void f(T*) {}"), Contains("template arguments"));
    CHECK_THAT(error(C, "void g(void) {}"), Contains("no function named 'f'"));
    CHECK_THAT(error(Cpp, "void g();\nvoid f() { g(); }"),
               Contains("user:2") && Contains("undefined reference to `g()'"));
    CHECK_THAT(error(Fortran, "subroutine f\nx = = 1\nend"),
               Contains("user:2:") && Contains("error:"));
    CHECK_THAT(error(Fortran, "subroutine f(a)\nreal a(:)\nend"),
               Contains("'a' of f is assumed-shape"));
    CHECK_THAT(error(Fortran, "function f()\nreal f(2)\nf = 1\nend"), Contains("one plain number"));
    CHECK_THAT(error(Fortran, "module m\nprivate\ncontains\nsubroutine f\nend subroutine\nend"),
               Contains("private"));
    CHECK_THAT(errorOf(hostBuild(C, "void f(void) {}", {"f"}, {"-lhone_absent"})),
               Contains("cannot find -lhone_absent"));
}

TEST_CASE_METHOD(Host, "the environment chooses the host compiler", "[host]") {
    const std::string before = hostCompilerName();
    const char* old = std::getenv("FC");
    const std::string kept = old != nullptr ? old : "";
    setenv("FC", "/absent/fortran -x", 1);
    CHECK(hostCompilerName() != before);
    CHECK_THAT(errorOf(hostBuild(Language::Fortran, "", {"f"})),
               Contains("'/absent/fortran' was not found"));
    setenv("FC", kept.c_str(), 1);
    CHECK(hostCompilerName() == before);
}

TEST_CASE_METHOD(Host, "a host function is timed, unless it reports its own time", "[host]") {
    const Binary binary = binaryOf(hostBuild(Language::C, R"(#include <unistd.h>
int nap(void) { usleep(3000); return -1; }
float own(float time) { return time; })",
                                             {"nap", "own"}));
    const auto own = [&](float value) { return Call{&binary, 1, {}, {scalarArgument(value)}}; };
    CHECK(time({{&binary, 0}}) >= 3);
    CHECK(time({own(1.5), own(2)}) == 3.5);
    for (const float bad : {0.0F, -1.0F, INFINITY, NAN}) {
        CHECK_THROWS_AS(time({own(bad)}), LaunchRefused);
        CHECK_NOTHROW(device->launch(own(bad)));
    }
}

TEST_CASE_METHOD(Host, "no call leaves threads, their count or a rounding mode behind", "[host]") {
    const Binary binary = binaryOf(hostBuild(Language::C, R"(#include <fenv.h>
#include <omp.h>
void f(float* y) {
    int changed = 0;
    #pragma omp parallel reduction(+ : changed)
    {
        changed = fegetround() != FE_TONEAREST;
        fesetround(FE_UPWARD);
        #pragma omp single
        y[0] = omp_get_num_threads();
    }
    y[1] = changed;
})",
                                             {"f"}, {"-ffast-math"}));
    const std::size_t before = threadsOfThisProcess();
    const float usual = run(binary, 0)[0];
    CHECK(run(binary, 0, {}, static_cast<std::uint64_t>(usual) + 1) == Floats{usual + 1, 0, 3, 4});
    CHECK(run(binary, 0) == Floats{usual, 0, 3, 4});
    // GCC's runtime ends its threads, where LLVM's only puts them to sleep.
    if (binary.image->find("libgomp") != std::string::npos) CHECK(threadsOfThisProcess() <= before);
    CHECK(std::fegetround() == FE_TONEAREST);
    const volatile float smallest = std::numeric_limits<float>::min();
    CHECK(smallest / 2 > 0);
}

TEST_CASE_METHOD(Host, "a library that cannot unload is not mistaken for the next", "[host]") {
    for (const int value : {1, 2}) {
        const std::string source =
            "inline int kept = " + std::to_string(value) + ";\nvoid f(float* y) { *y = kept++; }";
        device = backend.open(info);
        const Build build = hostBuild(Language::Cpp, source, {"f"}, {"-std=c++17 -Wl,-z,nodelete"});
        CHECK(run(binaryOf(build), 0)[0] == value);
    }
}

TEST_CASE_METHOD(Host, "nvcc compiles host code that drives a GPU", "[host]") {
    Build build =
        hostBuild(Language::Cpp, readFile(test::sourceFolder() / "tests/cases/streams.cu"),
                  {"streams"}, {"-O1"});
    build.toolchain = Toolchain::Nvcc;
    build.defines = {{"stream_count", "2"}};
    const Built built = compile(build);
    if (built.log.find("'nvcc' was not found") != std::string::npos)
        return test::reportSkip("host code through nvcc, which is not installed");
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    CHECK(spelt(built.binary.functions[0]) == "float*, float*, int");
    const Pointer pageable{buffer.get()};
    CHECK_THROWS_WITH(time({{&built.binary, 0, {}, {pageable, pageable, scalarArgument(4)}}}),
                      Contains("returned -1"));
}

TEST_CASE_METHOD(Host, "pinned memory comes from a GPU's driver, or is refused", "[host]") {
    const bool hasGpu = std::ranges::any_of(takeInventory().devices, [](const DeviceInfo& each) {
        return each.api == Api::Cuda || each.api == Api::Hip;
    });
    if (hasGpu) {
        CHECK(device->allocate(bytes, Placement::Pinned)->hostAddress() != nullptr);
    } else {
        CHECK_THROWS_WITH(device->allocate(bytes, Placement::Pinned),
                          Contains("needs a CUDA or HIP"));
    }
}

TEST_CASE_METHOD(Host, "hipcc compiles host code that drives a GPU", "[host]") {
    Build build = hostBuild(Language::Cpp, R"(#include <hip/hip_runtime.h>
template <int N> __global__ void set(float* y) { *y = N; }
template <int N> void f(float* y, int onGpu) {
    if (onGpu) set<N><<<1, 1>>>(y); else *y = N;
})",
                            {"f<5>"}, {"--offload-arch=gfx90a"});
    build.toolchain = Toolchain::Hipcc;
    const Built built = compile(build);
    if (built.log.find("'hipcc' was not found") != std::string::npos)
        return test::reportSkip("host code through hipcc, which is not installed");
    INFO(built.log);
    REQUIRE(built.status == Status::Ok);
    CHECK_THAT(*built.binary.image, Contains("_Z3setILi5EEvPf.kd"));
    CHECK(run(built.binary, 0, {scalarArgument(0)})[0] == 5);
}
