#include "core/base/command.h"

#include <catch2/catch.hpp>
#include <cstdlib>

using namespace hone;

TEST_CASE("a program gets the user's environment, but doesn't translate its messages") {
    setenv("LANGUAGE", "de", 1);
    setenv("LANGUAGE_OF_KERNEL", "cuda", 1);
    CHECK(runProgram({{"printenv", "LANGUAGE", "LANGUAGE_OF_KERNEL"}}).out == "C\ncuda\n");
}
