#include <catch2/catch.hpp>
#include <cstdlib>

#include "backends/backends.h"
#include "tests/backends/compiling.h"

namespace {

template <class Describe>
std::string describedWith(const char* variable, const char* value, const Describe& describe) {
    setenv(variable, value, 1);
    std::string description = describe();
    unsetenv(variable);
    return description;
}

}  // namespace

TEST_CASE("settings of the environment that change code or times are part of a device's identity") {
    using namespace hone;
    const auto hostDriver = [] { return backendFor(Api::Host).devices().front().driver; };
    CHECK_THAT(describedWith("OMP_PROC_BIND", "false", hostDriver),
               Catch::Contains(" cores") && Catch::Contains(", OMP_PROC_BIND=false"));
    if (!test::compileTarget("gfx942")) return;
    const auto hiprtc = [] { return test::compileTarget("gfx942").value().compiler; };
    CHECK(describedWith("HIPRTC_COMPILE_OPTIONS_APPEND", "-O1", hiprtc) != hiprtc());
}
