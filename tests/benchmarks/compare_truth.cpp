// Counts the false alarms of `hone compare`, and the planted slowdowns that it catches.
//
// `record FOLDER [SCALE]` needs the device. It runs `hone tune` and `hone suite` again and again on
// nine kernels, each time in new processes and into a new database. In every third run the kernels
// are made 3% slower; a SCALE of 1 suits an H100. `judge FOLDER` needs only the databases, and
// compares pairs of them drawn at random.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "core/base/command.h"
#include "core/base/files.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kernels = R"(#include <hone/portable.h>
#define ELEMENTS (1 << 23)
HONE_KERNEL void work(HONE_GLOBAL double* y, HONE_GLOBAL const double* a,
                      HONE_GLOBAL const double* b, int threads, int amount) {
    const int thread = HONE_INDEX_X;
    if (thread >= threads) return;
#if kind == 0
    const int laps = amount / ELEMENTS + 1;
    for (int lap = 0; lap < laps; ++lap) {
        for (int i = thread; i < amount / laps; i += threads) y[i] = a[i] + 3 * b[i];
    }
#elif kind == 1
    // Blocks drift apart and find each other's data in the cache, so its time is erratic.
    for (int i = thread; i < amount; i += threads)
        y[i % ELEMENTS] = a[i % ELEMENTS] + 3 * b[i % ELEMENTS];
#elif kind == 2
    float value = thread;
    for (int step = 0; step < amount; ++step) value = value * 0.999f + 0.5f;
    y[thread] = value;
#elif kind == 3
    double sum = 0;
    for (int i = thread; i < amount; i += threads) {
        const unsigned place = (unsigned)i * 2654435761u >> 9;
        sum += a[place] + b[place];
    }
    y[thread] = sum;
#else
    double value = thread;
    for (int step = 0; step < amount; ++step) value = sqrt(value + 2);
    y[thread] = value;
#endif
}
)";

enum Kind { Triad, WrappingTriad, MultiplyAdd, Gather, Root };

constexpr double plantedWork = 1.03;

struct Case {
    std::string_view name;
    int kind;
    double amount;
    double reps;
    /// The work that makes its reps 3% slower, as a multiple.
    double plantedInReps = plantedWork;
};

constexpr std::array<Case, 9> cases{{{"triad_short", Triad, 900e3, 1000, 1.09},
                                     {"triad_middle", Triad, 8e6, 100},
                                     {"triad_long", Triad, 113e6, 10},
                                     {"triad_erratic", WrappingTriad, 110e6, 10},
                                     {"fma_short", MultiplyAdd, 900, 1000},
                                     {"fma_middle", MultiplyAdd, 10e3, 100},
                                     {"fma_long", MultiplyAdd, 100e3, 10},
                                     {"gather", Gather, 8e6, 30},
                                     {"roots", Root, 100, 300}}};
constexpr std::array commands{"tune", "suite"};
constexpr int plantedRuns = 15;
constexpr int comparisons = 100;

std::string kernelTable(std::string_view name, const std::string& kind, const std::string& amount) {
    return fmt::format(R"([kernel.{}]
source = "work.kernel"
entry = "work"
problem_size = ["threads"]
defines = {{ kind = "{}" }}
arguments = [
  {{ name = "y", type = "float64", size = "2**23" }},
  {{ name = "a", type = "float64", size = "2**23", fill = 1 }},
  {{ name = "b", type = "float64", size = "2**23", fill = 2 }},
  {{ name = "threads", type = "int32", value = "threads" }},
  {{ name = "amount", type = "int32", value = "{}" }},
]
)",
                       name, kind, amount);
}

void writeProjects(const fs::path& folder, double scale, bool planted) {
    const std::string head = "format = 1\nconstants = { threads = 270336 }\n";
    std::string suite = head;
    std::vector<std::string> kinds;
    std::vector<std::string> amounts;
    for (const auto& [name, kind, amount, reps, plantedInReps] : cases) {
        const auto amountWith = [&, usual = amount * scale](double more) {
            return std::to_string(std::lround(planted ? usual * more : usual));
        };
        kinds.push_back(std::to_string(kind));
        amounts.push_back(amountWith(plantedWork));
        suite += kernelTable(name, kinds.back(), amountWith(plantedInReps)) +
                 fmt::format("timing = \"reps\"\nconstants.reps = {}\n",
                             std::max(1L, std::lround(reps * scale)));
    }
    create_directories(folder);
    writeFile(folder / "work.kernel", kernels);
    writeFile(folder / "suite.hone.toml", suite);
    // One search over all the kernels, since starting the device takes longer than timing them.
    writeFile(folder / "tune.hone.toml",
              head +
                  kernelTable("work", "[" + join(kinds, ", ") + "][which]",
                              "[" + join(amounts, ", ") + "][which]") +
                  fmt::format("parameters.block_size_x = [128, 256, 512]\nparameters.which = {{ "
                              "values = \"range({})\", changes_problem = true }}\n",
                              cases.size()));
}

/// Every third run is a planted one.
fs::path databaseOf(const fs::path& folder, const std::string& command, int run) {
    return folder / (run % 3 == 1 ? "planted" : "unchanged") /
           fmt::format("{}-{:03}.hone.db", command, run);
}

void record(const fs::path& folder, double scale) {
    if (exists(folder)) throw Error(folder.string() + " exists, and its results would be reused");
    writeProjects(folder / "unchanged", scale, false);
    writeProjects(folder / "planted", scale, true);
    for (int run = 0; run < 3 * plantedRuns; ++run) {
        for (const std::string command : commands) {
            const fs::path database = databaseOf(folder, command, run);
            const CommandOutput output =
                runProgram({{programFolder() / "hone", command,
                             database.parent_path() / (command + ".hone.toml"), "--db", database,
                             "--no-check"}});
            if (!output.failure.empty()) throw Error(output.err);
        }
        fmt::print(stderr, "run {}\n", run);
    }
}

/// Of one kernel, in the unchanged runs and in the planted ones.
struct Tally {
    std::array<std::map<int, double>, 2> milliseconds;
    std::array<int, 2> regressions{};

    [[nodiscard]] double mean(bool planted) const {
        double sum = 0;
        for (const auto& [run, time] : milliseconds.at(planted ? 1 : 0)) sum += time;
        return sum / static_cast<double>(milliseconds.at(planted ? 1 : 0).size());
    }

    [[nodiscard]] double deviation() const {
        double squares = 0;
        for (const auto& [run, time] : milliseconds[0]) squares += std::pow(time - mean(false), 2);
        return std::sqrt(squares / static_cast<double>(milliseconds[0].size() - 1));
    }
};

/// Returns whether it raised an alarm.
bool compareRuns(const fs::path& folder, const std::string& command, int base, int other,
                 std::map<std::string, Tally>& tallies) {
    const CommandOutput output =
        runProgram({{programFolder() / "hone", "compare", databaseOf(folder, command, base),
                     databaseOf(folder, command, other), "--json"}});
    if (output.out.empty()) throw Error(output.err);
    const nlohmann::json comparison = nlohmann::json::parse(output.out);
    const std::size_t side = other % 3 == 1 ? 1 : 0;
    for (const nlohmann::json& change : comparison["changes"]) {
        const std::string problem = change["problem"];
        Tally& tally = tallies[command == "tune" ? std::string(cases.at(problem.back() - '0').name)
                                                 : change["kernel"].get<std::string>()];
        tally.regressions.at(side) += change["verdict"] == "regressed" ? 1 : 0;
        tally.milliseconds[0][base] = change["base"]["value"];
        tally.milliseconds.at(side)[other] = change["new"]["value"];
    }
    return !output.failure.empty();
}

bool judge(const fs::path& folder, const std::string& command) {
    std::array<std::vector<std::pair<int, int>>, 2> pairs;
    for (int base = 0; base < 3 * plantedRuns; ++base) {
        for (int other = 0; other < 3 * plantedRuns; ++other) {
            if (base % 3 != 1 && other != base)
                pairs.at(other % 3 == 1 ? 1 : 0).emplace_back(base, other);
        }
    }
    std::mt19937 random(comparisons);
    std::map<std::string, Tally> tallies;
    int alarms = 0;
    for (auto& candidates : pairs) {
        std::ranges::shuffle(candidates, random);
        for (const auto& [base, other] : std::span(candidates).first(comparisons))
            alarms += compareRuns(folder, command, base, other, tallies) && other % 3 != 1 ? 1 : 0;
    }
    fmt::print("hone {:<12}    us  deviation  true slowdown  false alarms  caught\n", command);
    bool caught = true;
    for (const Case& each : cases) {
        const Tally& tally = tallies.at(std::string(each.name));
        const double mean = tally.mean(false);
        fmt::print("{:14}{:9.1f}{:10.2f}%{:14.2f}%{:14}{:8}\n", each.name, 1e3 * mean,
                   100 * tally.deviation() / mean, 100 * (tally.mean(true) / mean - 1),
                   tally.regressions[0], tally.regressions[1]);
        caught &= tally.regressions[1] >= 95;
    }
    fmt::print("{} of {} comparisons of all the unchanged kernels raised an alarm\n\n", alarms,
               comparisons);
    return alarms <= 2 && caught;
}

}  // namespace
}  // namespace hone

int main(int argc, char** argv) try {
    const std::string_view step = argc > 2 ? argv[1] : "";
    if (step == "record") {
        hone::record(argv[2], argc > 3 ? std::stod(argv[3]) : 1);
        return 0;
    }
    if (step != "judge") throw hone::Error("usage: compare_truth record|judge FOLDER [SCALE]");
    bool met = true;
    for (const char* command : hone::commands) met &= hone::judge(argv[2], command);
    return met ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 2;
}
