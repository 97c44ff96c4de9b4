// Measures how a shared search scales over distant devices.
//
// The devices are the HIP double of the tests. `ssh` is this program, which starts Hone here and
// delays each direction. Each device gets the same number of configurations, and a rate is their
// number over the seconds from start to exit. It needs HIPRTC.
#include <fmt/core.h>
#include <sys/socket.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/base/temporary_folder.h"
#include "core/supervise/process.h"

namespace hone {
namespace {

constexpr int mostDevices = 64;
constexpr int configurationsEach = 100;
constexpr int launchMilliseconds = 100;
constexpr int latencyMilliseconds = 50;

/// Passes on all that `from` gives, each piece `latency` after it came.
void relayLate(int from, int to, std::chrono::milliseconds latency) {
    std::mutex mutex;
    std::condition_variable arrived;
    std::deque<std::pair<std::chrono::steady_clock::time_point, std::string>> pieces;
    const std::jthread reader([&] {
        std::string piece(1 << 16, '\0');
        for (ssize_t got = 1; got > 0;) {
            got = std::max<ssize_t>(read(from, piece.data(), piece.size()), 0);
            const std::scoped_lock lock(mutex);
            pieces.emplace_back(std::chrono::steady_clock::now() + latency, piece.substr(0, got));
            arrived.notify_one();
        }
    });
    while (true) {
        std::unique_lock lock(mutex);
        arrived.wait(lock, [&] { return !pieces.empty(); });
        const auto [due, piece] = std::move(pieces.front());
        pieces.pop_front();
        lock.unlock();
        std::this_thread::sleep_until(due);
        if (piece.empty() || send(to, piece.data(), piece.size(), 0) < 0) break;
    }
    shutdown(to, SHUT_WR);
}

[[noreturn]] void beSsh(const std::string& command) {
    const std::chrono::milliseconds latency(std::stoi(std::getenv("LATENCY_MS")));
    pid_t process = 0;
    const Descriptor far =
        spawnOnStandardStreams({"sh", "-c", command}, Descriptor(dup(STDERR_FILENO)), process);
    std::thread(relayLate, STDIN_FILENO, far.get(), latency).detach();
    relayLate(far.get(), STDOUT_FILENO, latency);
    _exit(0);
}

double rateOf(const std::filesystem::path& folder, int devices, int latency) {
    const int count = devices * configurationsEach;
    writeFile(folder / "p.hone.toml", fmt::format(R"toml(format = 1
[kernel.scale]
source = "{}/tests/cases/amd_double.hip"
problem_size = [4096]
cache = "warm"
parameters = {{ block_size_x = [1024], spare = "range({})" }}
arguments = [{{ name = "out", type = "float32", size = 4096, expect = "2 * x[i]" }},
             {{ name = "x", type = "float32", size = 4096, fill = "random" }},
             {{ name = "factor", type = "float32", value = 2 }},
             {{ name = "count", type = "int32", value = "4096 + 0 * spare" }}])toml",
                                                  HONE_SOURCE_DIR, count));
    setenv("LATENCY_MS", std::to_string(latency).c_str(), 1);
    Command command{{"hone", "tune", "p.hone.toml", "--strategy=exhaustive", "--fresh", "--json"},
                    folder};
    // Machines of their own would not share the lock of hip:0, so each takes another device.
    for (int at = 0; at < devices; ++at)
        command.words.push_back(fmt::format("--device=node{0}/hip:{0}", at));
    if (devices > 1) command.words.emplace_back("--share");
    const Stopwatch watch;
    const CommandOutput output = runProgram(command);
    const double seconds = watch.elapsed().count();
    if (!output.failure.empty() ||
        nlohmann::json::parse(output.out)["counts"] != nlohmann::json{{"ok", count}})
        throw Error("the search failed: " + output.err);
    fmt::print("{} devices, {} ms each way: {} in {:.1f} s\n", devices, latency, count, seconds);
    return count / seconds;
}

bool scalesWell() {
    const TemporaryFolder scratch;
    const std::filesystem::path& folder = scratch.path();
    create_directory(folder / "lib");
    create_symlink(programFolder() / "libamd_double.so", folder / "lib/libamdhip64.so.7");
    create_symlink(programFolder() / "remote_scaling", folder / "ssh");
    create_symlink(programFolder() / "hone", folder / "hone");
    setenv("PATH", (folder.string() + ":" + std::getenv("PATH")).c_str(), 1);
    setenv("ROCM_PATH", folder.c_str(), 1);
    setenv("HIP_DOUBLE_FOLDER", folder.c_str(), 1);
    setenv("HIP_DOUBLE_DEVICES", std::to_string(mostDevices).c_str(), 1);
    setenv("HIP_DOUBLE_LAUNCH_MS", std::to_string(launchMilliseconds).c_str(), 1);
    const double alone = rateOf(folder, 1, 0);
    const double gain = rateOf(folder, mostDevices, latencyMilliseconds) / alone;
    fmt::print("{:.1f} times one device with no latency: {:.1f}% of linear\n", gain,
               100 * gain / mostDevices);
    return gain >= 0.85 * mostDevices;
}

}  // namespace
}  // namespace hone

int main(int argc, char** argv) try {
    if (std::filesystem::path(argv[0]).filename() == "ssh") hone::beSsh(argv[argc - 1]);
    return hone::scalesWell() ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 2;
}
