#include "core/profile/rocprof.h"

#include <catch2/catch.hpp>
#include <thread>

#include "core/base/files.h"
#include "core/profile/breakdown.h"
#include "tests/core/thread_trace/small_trace.h"

namespace hone::test {
namespace {

/// tests/rocm/bin/rocprofv3, over a program that adds a line to a file each time it runs.
class RocprofDouble {
public:
    RocprofDouble() {
        set("ROCM_PATH", sourceFolder() / "tests/rocm");
        set("DOUBLE_KERNELS",
            "void ns::step<float, 4>(float*, int)\n__amd_rocclr_step\nfinish\nsteps(step*)");
        set("DOUBLE_TRACE", writeTrace(folder, smallTrace()));
    }
    ~RocprofDouble() {
        for (const auto& [name, old] : m_saved)
            old ? setenv(name.c_str(), old->c_str(), 1) : unsetenv(name.c_str());
    }

    void set(const std::string& name, const std::string& value) {
        const char* old = std::getenv(name.c_str());
        m_saved.try_emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
        setenv(name.c_str(), value.c_str(), 1);
    }

    void run() { profileWithRocprof(job, profile, control); }
    [[nodiscard]] std::size_t launches() const {
        return std::ranges::count(readFile(folder.path() / "runs of $it"), '\n');
    }

    TempFolder folder;
    RocprofJob job{.words = {"sh", "-c", "echo >>\"$0\"", "runs of $it"},
                   .folder = folder.path(),
                   .kernels = {"ns::step<float,2+2>", "finish"}};
    Profile profile;
    Control control;

private:
    std::map<std::string, std::optional<std::string>> m_saved;
};

}  // namespace

TEST_CASE_METHOD(RocprofDouble, "rocprofv3 gives the counters and the trace of the named kernels") {
    profile.sources = {{"k.hip", "mine\n"}};
    profile.metrics = {{"clock_mhz", 1}};
    run();
    CHECK(launches() == 6);
    // Dispatches 1 and 3.
    CHECK(profile.counters.at("SQ_WAVES") == 40);
    CHECK(profile.counters.at("WRITE_SIZE") == 40);
    CHECK(profile.counters.at("OccupancyPercent") == 25);
    CHECK(!hasNote(profile, "cannot"));
    CHECK(rawTotals(profile.listing).hits == 12);
    CHECK(profile.waves.traced.size() == 2);
    CHECK(profile.findings.at(0).line == SourcePlace{"k.hip", 1});
    CHECK(profile.sources.size() == 1);
    CHECK(profile.metrics.at("clock_mhz") == 1);
}

TEST_CASE_METHOD(RocprofDouble, "rocprofv3's real files fill a profile") {
    const auto capture = sharedData("traces/amd-thread-trace/hgemm");
    if (!capture) return;
    set("DOUBLE_TRACE", absolute(*capture));
    run();
    CHECK(rawTotals(profile.listing) == RawCycles{3596, 81704, 58220, 4212});
    CHECK(profile.waves.traced.size() == 8);
    CHECK(profile.findings.at(0).topic == "memory_wait");
}

TEST_CASE_METHOD(RocprofDouble, "a trace that met no wave is taken again on all engines") {
    set("DOUBLE_MASK", "0xFFFFFFFF");
    set("DOUBLE_WARNING", "W trace: Data Lost");
    run();
    CHECK(rawTotals(profile.listing).hits == 12);
    CHECK(profile.sources.at(0).path == "/w/k.hip");
    CHECK(hasNote(profile, "lost some of the trace"));
    CHECK(!hasNote(profile, "No wave ran"));
}

TEST_CASE_METHOD(RocprofDouble, "what rocprofv3 cannot measure becomes a note") {
    SECTION("a counter and the decoder are missing") {
        set("DOUBLE_LACKS", "FETCH_SIZE");
        set("DOUBLE_TRACE", "");
        run();
        CHECK(profile.counters.size() == 9);
        CHECK(profile.notes.at(0).starts_with("FETCH_SIZE cannot be measured"));
        CHECK(hasNote(profile, "library path not found"));
    }
    SECTION("the program fails") {
        job.words = {"sh", "-c", "echo no such device >&2; exit 3"};
        run();
        CHECK(profile.notes.size() == 2);
        CHECK(hasNote(profile, "exit status 3: no such device"));
    }
    SECTION("the kernel never runs") {
        job.kernels = {"s.ep"};
        run();
        CHECK(profile.counters.empty());
        CHECK(hasNote(profile, "rocprofv3 wrote none"));
    }
    SECTION("it hangs") {
        job.words[2] += "; sleep 60";
        job.limit = Seconds(0.2);
        folder.write("runs of $it", "");
        run();
        CHECK(hasNote(profile, "ran longer than"));
        CHECK(launches() <= 2);
    }
    SECTION("it is not installed") {
        set("ROCM_PATH", folder.path());
        set("PATH", folder.path());
        if (exists(std::filesystem::path("/opt/rocm/bin/rocprofv3"))) return;
        run();
        CHECK(hasNote(profile, "need rocprofv3"));
    }
}

TEST_CASE_METHOD(RocprofDouble, "a stop ends rocprofv3 in the middle of a pass") {
    job.words[2] += "; sleep 60";
    const std::jthread stopper([&](const std::stop_token& over) {
        while (!over.stop_requested() && !exists(folder.path() / "runs of $it"))
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        control.stop();
    });
    CHECK_THROWS_AS(run(), Stopped);
    CHECK(profile.notes.empty());
}

}  // namespace hone::test
