#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/core/project/fixture.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

/// `form`, whose {0} is a running number and {1} the next, `count` times.
std::string numbered(std::string_view form, int count) {
    std::string text;
    for (int at = 0; at < count; ++at) text += fmt::format(fmt::runtime(form), at, at + 1);
    return text;
}

struct Limits : TempFolder {
    Limits() { write("k.cu", ""); }

    std::string ofProject(const std::string& keys) {
        return refusal(write("k.hone.toml", "[kernel.k]\nsource = 'k.cu'\ngrid = 1\n" + keys));
    }
};

}  // namespace

TEST_CASE_METHOD(Limits, "a file that is too large is refused unread") {
    CHECK(ofProject("") == "it loads");
    resize_file(path() / "k.cu", std::uintmax_t{33} << 20);
    CHECK_THAT(ofProject(""), Contains("k.cu' is larger than 32.0 MiB"));
    resize_file(path() / "k.hone.toml", std::uintmax_t{3} << 20);
    CHECK_THAT(refusal(path() / "k.hone.toml"), Contains("k.hone.toml' is larger than 2.0 MiB"));
    write("k.cu", std::string(1'000'001, '\n'));
    CHECK_THAT(ofProject(""), Contains("more than 1000000 lines"));
}

TEST_CASE_METHOD(Limits, "keys and nesting are limited in both formats") {
    CHECK_THAT(ofProject(numbered("a.", 300'000) + "a = 1"), Contains("20000 keys and tables"));
    CHECK_THAT(ofProject(numbered("'a' . ", 30'000) + "a = 1"), Contains("20000 keys and tables"));
    CHECK_THAT(ofProject(numbered("a.", 19'000) + "a = 1"), Contains("more than 100 deep"));
    CHECK_THAT(ofProject(numbered("a{0} = 1\n", 20'000)), Contains("20000 keys and tables"));
    CHECK_THAT(ofProject(std::string(256, 'a') + " = 1"), Contains("4: a key cannot be longer"));
    CHECK(ofProject("constants.t = [" + numbered("{0}.5, ", 30'000) + "]") == "it loads");

    CHECK_THAT(refusal(write("k.json", std::string(100'000, '['))), Contains("more than 100 deep"));
    CHECK_THAT(refusal(write("k.json", "{" + numbered("\"a{0}\": 1, ", 20'000) + "\"b\": 1}")),
               Contains("20000 keys and tables"));
}

TEST_CASE_METHOD(Limits, "constants and parameters share their limits") {
    CHECK(ofProject(numbered("parameters.p{0} = [1, 2]\n", 1000)) == "it loads");
    CHECK_THAT(ofProject(numbered("parameters.p{0} = [1, 2]\n", 1001)),
               Contains("more than 1000 parameters"));
    CHECK_THAT(ofProject(numbered("constants.c{0} = \"'x' * 900000\"\n", 3)),
               Contains("6: the constants and parameters hold more than 2000000 values"));
    CHECK_THAT(ofProject(numbered("constants.c{0} = \"len('x' * 900000)\"\n", 100)),
               Contains("more than 10000000 steps"));
    CHECK_THAT(ofProject("constants.c0 = 1\n" + numbered("constants.c{1} = '[[c{0}]]'\n", 60)),
               Contains("lists cannot be nested more than 100 deep"));
}

TEST_CASE_METHOD(Limits, "a fill or a size that feeds on itself ends") {
    CHECK_THAT(ofProject("arguments = [{ name = 'x', type = 'int', size = 1, fill = '" +
                         numbered("sorted(", 200'000) + std::string(200'000, ')') + "' }]"),
               Contains("longer than 100000 characters"));
    const Kernel kernel = loadKernel(write("k.json", R"json({
        "ConfigurationSpace": {"TuningParameters": [{"Name": "a", "Values": ["max(a)", "b"]}]},
        "KernelSpecification": {"Language": "CUDA", "KernelName": "k", "KernelFile": "k.cu",
            "ProblemSize": [1],
            "Arguments": [{"Type": "int", "MemoryType": "Vector", "Size": "len(max(a))"}]}})json"));
    CHECK(kernel.arguments.at(0).size.integer({}) == 6);
}
