#include "core/compile/host_code.h"

#include <algorithm>
#include <catch2/catch.hpp>

using namespace hone;
using Catch::Contains;

namespace {

std::optional<DeviceSource> devicePartOf(const std::string& source) {
    return deviceSourceOf({.source = std::make_shared<const std::string>(source),
                           .defines = {{"CHOSEN", "byDefine"}},
                           .entries = {{"k<ByEntry>"}}});
}

}  // namespace

TEST_CASE("host code is blanked, and lines keep their numbers") {
    const std::string source = R"(#include <vector>
#include <mma.h>
using namespace std;
namespace gone_names = std::chrono;
static float* gone_buffer = nullptr;
namespace tools {
class GoneClock : public std::exception {
    int operator()() const { return 1; /* } */ }
};
GoneClock::GoneClock() : gone_a{1}, gone_b{2} {}
}
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0>
__host__ __device__ T gone_helper(T x) { return x; }
std::ostream& operator<<(std::ostream& gone_stream, int2);
auto gone_count(float* y) -> int {
#define INSIDE 4
#pragma omp gone
    return puts("}");
}
__global__ void gone_kernel() {}
__global__ void k(int* y) { *y = INSIDE; })";
    const DeviceSource device = devicePartOf(source).value();
    const std::string text = device.withoutHostHeaders.value();
    CHECK_THAT(lowerCase(text), !Contains("gone") && !Contains("std") && !Contains("vector"));
    CHECK_THAT(text, Contains("<mma.h>") && Contains("#define INSIDE 4") &&
                         Contains("namespace tools {\n\n\n\n\n}") && Contains("void k"));
    CHECK(std::ranges::count(text, '\n') == std::ranges::count(source, '\n') + 1);
    CHECK_THAT(device.withHostHeaders, Contains("<vector>") && !Contains("gone"));
}

TEST_CASE("whatever may shape device code stays") {
    const std::string declaration = GENERATE(
        "constexpr int first = 1;\nconst int other = 2, named = first;", "enum { other, named };",
        "constexpr int byMacro(int x) { return x; }", "struct ByEntry {};", "using byDefine = int;",
        "typedef struct { int x; } named;", "namespace inner {\nconst int named = 3;\n}",
        "template <> struct library::Trait<float> { enum { size = 2 }; };",
        "#define TRAIT(T) template <> struct Trait<T> {};\nTRAIT(int)\nvoid host() {}",
        "#define TRAITS template <> struct Trait<int> {};\nTRAITS void host() {}",
        "#define DEVICE __device__\nDEVICE float unnamed(float x) { return x; }",
        "template <class T, std::enable_if_t<T::is, int> = 0> __device__ T operator+(T, T);",
        "constexpr int2 operator-(int2 x) { return x; }", "using namespace nvcuda;",
        "#define POP _Pragma(\"pack(pop)\")\nPOP void host() {}",
        "static_assert(sizeof(int) == 4);", "int host; const int named = 1;",
        "#if A\nconst int named\n#else\nconst int other\n#endif\n= 1;");
    const std::string source =
        declaration + "\n#define CALL byMacro(1)\n__global__ void k() { named + CALL + CHOSEN; }\n";
    CHECK(devicePartOf(source + "int main() {}").value().withoutHostHeaders == source + "\n");
}

TEST_CASE("packing outlasts a declaration that is blanked") {
    const std::string source = "struct Gone {\n#pragma pack(1)\n};\n__global__ void k() {}";
    CHECK_THAT(devicePartOf(source).value().withHostHeaders,
               Contains("pack(1)") && !Contains("Gone"));
}

TEST_CASE("the host's headers stay where device code may depend on them") {
    const auto needsHeaders = [](const std::string& lines) {
        return !devicePartOf("#include <cmath>\n" + lines + "\n__global__ void k() { M_PI + WAY; }")
                    .value()
                    .withoutHostHeaders;
    };
    CHECK(needsHeaders("#ifndef M_PI\n#define M_PI 3.14f\n#endif"));
    CHECK(
        needsHeaders("#define V CUDART_VERSION\n#if V > 9000\n#else\nconst int WAY = 1;\n#endif"));
    CHECK(needsHeaders("#ifdef __NVCC__\n#define A\n#endif\n#ifdef A\n#define WAY 1\n#endif"));
    CHECK(needsHeaders("#ifdef UINT64_C\n#define WAY 1\n#endif"));
    CHECK(needsHeaders("#define WAY pow(1.5f, 2)"));
    CHECK(needsHeaders("#define NDEBUG\n#define WAY assert(0)"));
    CHECK_FALSE(needsHeaders("#define WAY assert(0)"));
    CHECK_FALSE(needsHeaders("#ifndef WAY\n#define WAY NULL\n#endif"));
    CHECK_FALSE(needsHeaders("#ifdef CUBLAS_API_H_\nvoid host() {}\n#endif"));
    CHECK_FALSE(needsHeaders("#if __CUDA_ARCH__ > 800 && FAST\n#define WAY 1\n#endif"));
    CHECK_FALSE(needsHeaders("#ifndef _K_H\n#define _K_H\n#define WAY 1\n#endif"));
}

TEST_CASE("a source that names don't explain is left whole") {
    const std::string lines =
        GENERATE("#define WAY(x) way_##x", "#if A\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}",
                 "const char* text = R\"(\" } )\";", "void f() {", "#endif", "/*");
    CHECK_FALSE(devicePartOf(lines + "\n__global__ void k() { WAY(1); }"));
}
