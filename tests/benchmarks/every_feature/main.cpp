// Times each command and each view, on a usual input and on one ten times its size.
// Usage: every_feature FOLDER [--device D] [TEXT...]
// The made-up inputs are written to FOLDER once, and kept. Each row starts with cold caches. With
// TEXT, only rows that have one of those in "INPUT: COMMAND" run. Some need a CUDA device.

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "tests/benchmarks/every_feature/features.h"
#include "tests/benchmarks/every_feature/inputs.h"
#include "tests/benchmarks/support/child_process.h"

namespace hone::benchmark {
namespace {

using Path = std::filesystem::path;
using Listing = std::filesystem::directory_iterator;

constexpr int factor = 10;
/// Sorting, and data that outgrow the caches, cost a little more than the factor.
constexpr double mostGrowth = 1.3 * factor;

struct Settings {
    Path folder;
    std::string device = "opencl:0";
    std::vector<std::string> texts;

    [[nodiscard]] bool selects(const std::string& row) const {
        return texts.empty() || std::ranges::any_of(texts, [&](const std::string& text) {
                   return row.find(text) != std::string::npos;
               });
    }
};

Path folderOf(const Input& input, int size, const Settings& settings) {
    Path folder = settings.folder / fmt::format("{}-{}", input.name, size);
    if (exists(folder / "complete")) return folder;
    remove_all(folder);
    create_directories(folder);
    inChild([&] {
        current_path(folder);
        input.write(size);
    });
    writeFile(folder / "complete", "");
    return folder;
}

[[noreturn]] void become(const std::string& command, const Path& folder) {
    current_path(folder);
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        setenv(name, (folder / "out" / name).c_str(), 1);
    setenv("QT_QPA_PLATFORM", "offscreen", 0);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(creat("out/messages", 0600), STDERR_FILENO);

    const std::vector<std::string_view> parts = split(command, ' ');
    std::vector<std::string> words(parts.begin(), parts.end());
    const bool isView = words[0] == "window";
    if (isView) words[0] = "--show";
    words.insert(words.begin(), programFolder() / (isView ? "window_speed" : "hone"));
    execv(words[0].c_str(), pointersTo(words).data());
    throw Error("cannot run " + words[0]);
}

Usage measure(const Feature& feature, const Input& input, int size, const Settings& settings) {
    const Path folder = folderOf(input, size, settings);
    const std::string command = fmt::format(fmt::runtime(feature.command), fmt::arg("size", size),
                                            fmt::arg("device", settings.device));
    const Path out = folder / "out";
    remove_all(out);
    const std::set<Path> own{Listing(folder), Listing()};
    create_directory(out);
    if (command.find("out/copy.db") != std::string::npos)
        copy_file(folder / "k.hone.db", out / "copy.db");
    Usage usage;
    std::string failure;
    try {
        usage = inChild([&] { become(command, folder); });
    } catch (const Error& error) {
        failure = fmt::format("'{}' in {}: {}\n{}", command, folder.string(), error.what(),
                              readFile(out / "messages"));
    }
    for (const Path& entry : std::set<Path>{Listing(folder), Listing()}) {
        if (!own.contains(entry)) remove_all(entry);
    }
    if (!failure.empty()) throw Error(failure);
    return usage;
}

std::string cellsOf(const Usage& usual, const Usage& large) {
    // Shorter times are mostly the noise of starting a process.
    constexpr double leastSeconds = 0.02;
    const double time = large.cpuSeconds / std::max(usual.cpuSeconds, leastSeconds);
    const double memory = large.peakMegabytes / usual.peakMegabytes;
    return fmt::format("{:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.0f} | {:.0f} | {}",
                       usual.wallSeconds, large.wallSeconds, usual.cpuSeconds, large.cpuSeconds,
                       usual.peakMegabytes, large.peakMegabytes,
                       std::max(time, memory) > mostGrowth
                           ? fmt::format("**grows {:.0f} times**", std::max(time, memory))
                           : "");
}

bool printRow(const Feature& feature, const Input& input, const Settings& settings) {
    std::string cells = "| | | | | | skipped: needs a GPU";
    bool passed = true;
    try {
        if (!feature.needsGpu || settings.device.starts_with("cuda:")) {
            const Usage usual = measure(feature, input, input.usual, settings);
            cells = cellsOf(usual, measure(feature, input, factor * input.usual, settings));
        }
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        cells = "| | | | | | **failed**";
        passed = false;
    }
    fmt::print("| `{}` | {} | {} |\n", feature.command,
               input.usual == 0 ? "" : fmt::format("{} {}", input.usual, input.name), cells);
    std::fflush(stdout);
    return passed;
}

bool printTable(const Settings& settings) {
    fmt::print(
        "| Command or view | Usual input | Wall, s | At 10 times | CPU, s | At 10 times | Peak, MB "
        "| At 10 times | |\n|---|---|---|---|---|---|---|---|---|\n");
    bool passed = true;
    for (const Feature& feature : features()) {
        for (const std::string_view name : split(feature.inputs, ' ')) {
            const Input& input =
                inputs().at(std::ranges::find(inputs(), name, &Input::name) - inputs().begin());
            if (settings.selects(fmt::format("{}: {}", name, feature.command)))
                passed &= printRow(feature, input, settings);
        }
    }
    return passed;
}

}  // namespace
}  // namespace hone::benchmark

int main(int argc, char** argv) try {
    if (argc < 2 || argv[1][0] == '-') {
        fmt::print(stderr, "Usage: every_feature FOLDER [--device D] [TEXT...]\n");
        return 2;
    }
    hone::benchmark::Settings settings{std::filesystem::absolute(argv[1])};
    for (int at = 2; at < argc; ++at) {
        if (argv[at] == std::string_view("--device") && at + 1 < argc) {
            settings.device = argv[++at];
        } else {
            settings.texts.emplace_back(argv[at]);
        }
    }
    return hone::benchmark::printTable(settings) ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
