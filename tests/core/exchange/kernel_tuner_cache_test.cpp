#include "core/exchange/kernel_tuner_cache.h"

#include <catch2/catch.hpp>

#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

Recording readCacheRows(const std::string& rows) {
    test::TempFolder folder;
    return readKernelTunerCache(folder.write("c.json", R"({"device_name": "",
"tune_params_keys": ["x", "kind"], "tune_params": {"kind": ["NaN", "b"], "x": [1, 2.5, true]},
"cache": {)" + rows));
}

}  // namespace

TEST_CASE("a cache is read whether or not it was closed") {
    const std::string ending = GENERATE("}}", "}\r\n}\r\n", ",", ",\n");
    const Recording recording = readCacheRows(R"(
"2.5,b": {"kind": "b", "x": 2.5, "time": 3, "power": NaN, "gain": -Infinity},
"8,NaN": {"kind": "NaN", "x": 8, "time": 0.5},
"True,b": {"time": 1e-3})" + ending);
    std::vector<std::string> rows;
    for (const auto& [configuration, costs] : recording.results)
        rows.push_back(describe(recording.parameters, configuration) + ": " +
                       Value{costs.at(0)}.text());
    CHECK(rows == std::vector<std::string>{"x=2.5, kind=b: 3.0", "x=8, kind=NaN: 0.5",
                                           "x=True, kind=b: 0.001"});
    CHECK(readCacheRows("\n").results.empty());
}

TEST_CASE("every way that Kernel Tuner has written a failure is one") {
    const std::string fields = GENERATE(
        R"("time": "InvalidConfig")", R"("time": 1e20)", R"("time": NaN)", R"("time": null)",
        R"("__error__": "RuntimeFailedConfig")", R"("time": 2, "__error__": "InvalidConfig")", "");
    CHECK(readCacheRows(R"("1,b": {)" + fields + "},").results.at(0).costs.empty());
}

TEST_CASE("a file that is no cache gets its fault named") {
    CHECK_THROWS_WITH(readCacheRows(R"("1,b": {"ti)"), Contains("c.json: it is not valid JSON"));
    CHECK_THROWS_WITH(readCacheRows(R"("1": {"x": 1},)"), Contains("no value for 'kind'"));
    CHECK_THROWS_WITH(readCacheRows(R"("1,b": 4,)"), Contains("row '1,b' is not a table"));
    test::TempFolder folder;
    CHECK_THROWS_WITH(readKernelTunerCache(folder.write("a", "[1]")),
                      Contains("not a Kernel Tuner cache"));
    CHECK_THROWS_WITH(readKernelTunerCache(folder.write("b", "\x1f\x8b\x08")), Contains("gzip"));
    CHECK_THROWS_WITH(readKernelTunerCache(folder.path() / "c"), Contains("No such file"));
}

TEST_CASE("published caches are read, gzipped too") {
    const auto file = test::sharedData("measured-spaces/convolution_A100.json.gz");
    if (!file) return;
    const Recording recording = readKernelTunerCache(*file);
    CHECK(recording.results.size() == 4362);
    CHECK(recording.results.front().costs == Costs{3.8753279224038124});
}
