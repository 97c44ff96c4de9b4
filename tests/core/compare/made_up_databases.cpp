#include "tests/core/compare/made_up_databases.h"

#include <algorithm>
#include <set>

#include "core/schedule/planner.h"
#include "core/store/recorder.h"
#include "core/suite/suite_store.h"

namespace hone::test {

Run madeUpSearch() {
    const auto whole = [](std::int64_t number) { return Value{number}; };
    return {.state = RunState::Finished,
            .kernel = "blur",
            .device = "cuda:0",
            .deviceName = "H100",
            .driver = "580",
            .strategy = "exhaustive",
            .checking = Checking::Reference,
            .parameters = {{"block", {whole(32), whole(64), whole(128)}}},
            .metrics = builtinMetrics()};
}

void addSearch(const std::filesystem::path& file, Run run, const std::vector<MadeUpRow>& rows,
               bool oneWinner) {
    Recorder recorder(file);
    recorder.begin(run, {}, {});
    std::vector<Finalist> finalists;
    for (const MadeUpRow& row : rows) {
        Record record{.result = {.configuration = row.configuration,
                                 .status = row.status,
                                 .metrics = std::vector<double>(metric::BuiltinCount, NAN),
                                 .reused = row.reused}};
        std::vector<double>& metrics = record.result.metrics;
        if (row.status == Status::Ok) {
            metrics[metric::Time] = row.milliseconds;
            metrics[metric::TimeError] = row.samples > 1 ? 0.002 * row.milliseconds : NAN;
            metrics[metric::Samples] = row.samples;
            metrics[metric::Bandwidth] = 100 / row.milliseconds;
            metrics[metric::Registers] = row.registers;
        } else {
            record.detail.message = "y[3] is 0";
        }
        recorder.put(record);
        if (row.finalist && row.status == Status::Ok)
            finalists.push_back({record.result, {row.milliseconds, 0}, {row.milliseconds, 0}});
    }
    std::ranges::stable_sort(finalists, {},
                             [&](const Finalist& each) { return costOf(run, each.result); });
    std::set<Configuration> won;
    for (Finalist& each : finalists) {
        const Configuration problem = problemOf(run.parameters, each.result.configuration);
        each.winner = won.insert(oneWinner ? Configuration() : problem).second;
    }
    recorder.add(finalists);
    recorder.commit(run);
}

SuiteResult madeUpSuiteResult(const std::string& kernel, float milliseconds) {
    return {.kernel = kernel,
            .variant = "base",
            .device = "cuda:0",
            .workload = {.size = 1000, .reps = 100},
            .checked = true,
            .samples = std::vector(5, milliseconds)};
}

void addSuite(const std::filesystem::path& file, const std::vector<SuiteResult>& results,
              const std::string& deviceName) {
    SuiteRun run;
    SuiteRecorder recorder(file, run);
    recorder.add(SuiteDevice{"cuda:0", deviceName});
    for (const SuiteResult& result : results) recorder.add(result);
}

}  // namespace hone::test
