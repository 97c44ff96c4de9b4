#include "core/analysis/history.h"

#include <catch2/catch.hpp>

#include "core/analysis/convergence.h"
#include "core/analysis/samples.h"
#include "core/analysis/winner.h"
#include "core/store/recorder.h"
#include "core/store/store.h"
#include "tests/support/environment.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

namespace {

struct StoredRuns {
    TempFolder folder;
    std::filesystem::path database = folder.path() / "made-up.hone.db";

    /// A stopped run whose last result is the fastest, but over a limit. A user's metric, "score",
    /// is twice the time.
    Run record(Row rows, std::size_t objective = metric::Time) const {
        Run run = madeUpRun();
        run.metrics.push_back({"score", "score", "", Better::Higher});
        run.objective = objective;
        run.state = RunState::Stopped;
        Recorder recorder(database);
        recorder.begin(run, {}, {});
        for (Row row = 0; row < rows; ++row) {
            Record made{madeUpResult(row, rows - row)};
            made.result.id = 0;
            made.result.metrics.push_back(2.0 * (rows - row));
            made.result.overLimit = row + 1 == rows;
            recorder.put(made);
        }
        recorder.commit(run);
        return run;
    }
};

}  // namespace

TEST_CASE_METHOD(StoredRuns, "a run that is read in parts comes whole and in order") {
    constexpr Row rows = 17 * ResultTable::chunkRows + 5;
    record(3);
    const Run run = record(rows);
    record(3);
    const ResultTable table = loadResults(database, run);
    REQUIRE(table.size() == rows);
    CHECK(table.hasMetric(metric::Time));
    CHECK(rowsWhere(table, [&](Row row) { return table.objective(row) != rows - row; }).empty());
}

TEST_CASE_METHOD(StoredRuns, "a reader may query as it goes, and its failure ends the reading") {
    const Run run = record(5);
    const Store store(database);
    int visited = 0;
    const auto failAtThird = [&](const Result& /*result*/) {
        int nested = 0;
        store.forEachResult(run, [&](const Result& /*each*/) { ++nested; });
        CHECK(nested == 5);
        if (++visited == 3) throw InputError("enough");
    };
    CHECK_THROWS_WITH(store.forEachResult(run, failAtThird), "enough");
    CHECK(visited == 3);
    CHECK(store.resultCount(run) == 5);
}

TEST_CASE_METHOD(StoredRuns, "a result over a limit is drawn apart, and is never the best") {
    const ResultTable table = loadResults(database, record(4));
    record(4, metric::BuiltinCount);
    CHECK(listRuns(database).at(1).best == 2);
    CHECK(listRuns(database).at(0).best == 8);
    CHECK(winnerOf(database, table) == Row{2});
    CHECK(textOf(table, {.kind = Column::Kind::Status}, 3) == "over limit");

    const Series apart = convergenceFigure({table}, {}, orderColumn()).series.front();
    CHECK(apart.name == "Over a limit");
    CHECK(apart.marks.at(0).row == Row{3});
}

TEST_CASE("samples are compared with the baseline's time") {
    const Figure figure = samplesFigure(madeUpTable({2}), 0, std::array{2.0F, 2.1F}, 5);
    const auto baseline = std::ranges::find(figure.series, Tone::Baseline, &Series::tone);
    REQUIRE(baseline != figure.series.end());
    CHECK(baseline->marks.front().y == 5);
    CHECK(figure.region.y.contains(5));
}
