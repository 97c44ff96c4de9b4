#include "core/analysis/run_ceilings.h"

#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/store/recorder.h"
#include "core/suite/suite_store.h"
#include "tests/support/environment.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

TEST_CASE("a database has its devices' ceilings on a machine that never measured them") {
    const TempFolder folder;
    setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
    const std::filesystem::path database = folder.path() / "a.db";
    Run run = madeUpRun();
    run.device = "cuda:0";
    run.deviceName = "card";
    Recorder recorder(database);
    recorder.begin(run, {}, {});
    const auto bandwidthOn = [&](const std::string& device) {
        Run other = run;
        other.device = device;
        return ceilingsOfRun(database, other).value_or(Ceilings{0}).memoryBytesPerSecond;
    };
    CHECK(bandwidthOn("cuda:0") == 0);

    SuiteRun suite;
    SuiteRecorder(database, suite)
        .add(SuiteDevice{.id = "opencl:0", .name = run.deviceName, .ceilings = {1e11}});
    CHECK(bandwidthOn("opencl:1") == 1e11);
    CHECK(bandwidthOn("cuda:0") == 0);

    const std::filesystem::path cached =
        cacheFolder() / "ceilings" / (hashBytes("cuda " + run.deviceName).hex() + ".json");
    create_directories(cached.parent_path());
    recorder.add(Ceilings{2e11});
    recorder.commit(run);
    writeFile(cached, R"({"memory_bytes_per_s": 3e11})");
    CHECK(bandwidthOn("cuda:0") == 3e11);
    remove(cached);
    CHECK(bandwidthOn("cuda:0") == 2e11);
}
