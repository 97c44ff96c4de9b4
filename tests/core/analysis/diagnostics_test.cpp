#include "core/analysis/diagnostics.h"

#include <catch2/catch.hpp>

using namespace hone;

TEST_CASE("each compiler's way of naming a line is understood") {
    const std::string line = GENERATE(as<std::string>(), "my (2) k.cu(12): error: no: such name",
                                      "my (2) k.cu(12): catastrophic error: no: such name",
                                      "my (2) k.cu:12:3: fatal error: no: such name",
                                      "error: my (2) k.cu:12:3: no: such name",
                                      "error: my (2) k.cu:12:3 <Spelling=a.cl:1:2>: no: such name");
    const std::vector<Diagnostic> found =
        diagnosticsOf(line + "\n   x = y;\n   ^\n1 error detected\n");
    REQUIRE(found.size() == 1);
    CHECK(found[0].location.file == "my (2) k.cu");
    CHECK(found[0].location.line == 12);
    CHECK(found[0].isError);
    CHECK(found[0].message == "no: such name");
}

TEST_CASE("a warning is not an error") {
    const auto found = diagnosticsOf("k.cu(3): warning #177-D: unused\nwarning: k.cl:4:1: unused");
    REQUIRE(found.size() == 2);
    CHECK_FALSE(found[0].isError);
    CHECK_FALSE(found[1].isError);
}

TEST_CASE("gfortran's errors are found") {
    const std::vector<Diagnostic> found =
        diagnosticsOf("k.f90:7:12: Error: Symbol has no type\nk.f90:2:1: Warning: Unused");
    REQUIRE(found.size() == 2);
    CHECK(found[0].location.line == 7);
    CHECK(found[0].isError);
    CHECK_FALSE(found[1].isError);
}
