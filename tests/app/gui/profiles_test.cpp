#include <QTextBrowser>

#include "app/gui/import_job.h"
#include "app/gui/tune_job.h"
#include "core/profile/profile_store.h"
#include "core/trace/timeline/timeline_store.h"
#include "tests/app/gui/workbench.h"
#include "views/profile/cost_table.h"
#include "views/timeline/trace_timeline_view.h"

using namespace hone;
using namespace hone::test;

namespace {

constexpr const char* smallStatistics =
    "CodeObj,Vaddr,Instruction,Hitcount,Latency,Stall,Idle,Source\n"
    "1,256,\"s_waitcnt vmcnt(0)\",4,400,400,0,\"/a/k.hip:6\"\n"
    "1,260,\"s_endpgm\",4,16,0,0,\"/a/k.hip:7\"\n";
constexpr const char* smallTimeline =
    R"({"traceEvents": [{"ph": "X", "cat": "kernel", "name": "k", "pid": 0, "tid": 7, "ts": 1, "dur": 5}]})";

}  // namespace

TEST_CASE_METHOD(Workbench, "one click profiles a result, and stores and shows it", "[profile]") {
    const auto says = [&](const char* text) {
        return eventually([&] { return messages().find(text) != std::string::npos; });
    };
    open(twiceProject("range(2)"));
    CHECK_FALSE(button("Profile").isEnabled());
    press("Run");
    awaitEnd();
    REQUIRE(detailsShow("mode=0"));
    REQUIRE(eventually([&] { return child<QComboBox>(window, "Device").count() > 1; }));
    const Dataset shown = window.shownRun().data();
    press("Profile");
    auto& diagnosis = child<QTextBrowser>(window, "Diagnosis");
    REQUIRE(eventually([&] { return diagnosis.toPlainText().contains("mode=0"); }));
    CHECK(diagnosis.isVisible());
    CHECK(listProfiles(shown.database).at(0).result == shown.table.id(shown.current.value()));

    QTest::keyClicks(&editor(), "/* edited */");
    press("Profile");
    REQUIRE(eventually([&] { return diagnosis.toPlainText().contains("of the changed text"); }));
    CHECK(listProfiles(shown.database).at(1).result == 0);
    trigger("Save");

    REQUIRE(countAmong(4, "ok") == 2);
    clickLine(table, 3);
    press("Profile");
    CHECK(says("Only a correct result"));

    window.open(shown.database);
    REQUIRE(eventually([&] { return !button("Run").isEnabled(); }));
    press("Profile");
    CHECK(says("Open this run's project first"));
    CHECK(listProfiles(shown.database).size() == 2);
}

TEST_CASE_METHOD(Workbench, "traces open into the data folder, and can be opened again",
                 "[profile]") {
    showAndActivate(window);
    auto& assembly = child<CostTable>(window, "Assembly");
    drop(folder.write("stats.csv", smallStatistics));
    REQUIRE(eventually([&] { return assembly.isVisible() && assembly.model()->rowCount() == 2; }));

    const auto& timeline = child<TraceTimelineView>(window);
    window.open(folder.write("trace.json", smallTimeline));
    REQUIRE(eventually([&] { return timeline.isVisible() && !timeline.figure().series.empty(); }));

    window.open(folder.write("cut.json", std::string(smallTimeline).substr(0, 50)));
    CHECK(eventually([&] { return messages().find("cut.json") != std::string::npos; }));
    CHECK(listTimelines(ownTraceDatabase()).size() == 1);

    trigger("Close");
    CHECK(assembly.model()->rowCount() == 0);
    window.open(ownTraceDatabase());
    CHECK(eventually([&] { return assembly.model()->rowCount() == 2; }));
}

TEST_CASE_METHOD(Workbench, "a trace goes into the open project's database while it is tuned",
                 "[profile]") {
    open(twiceProject(endlessModes));
    press("Run");
    REQUIRE(eventually([&] { return results.rowCount() > 0; }));
    window.open(folder.write("stats.csv", smallStatistics));
    REQUIRE(
        eventually([&] { return child<CostTable>(window, "Assembly").model()->rowCount() == 2; }));
    CHECK(listProfiles(defaultDatabase(project)).size() == 1);
    press("Stop");
    awaitEnd();
}

TEST_CASE("clock changes are off until allowed, which is remembered", "[profile]") {
    const auto requestOf = [](bool pressesAll) {
        Workbench bench;
        bench.open(twiceProject("[0]"));
        for (const char* setting : {"Allow Clock Changes", "Measure Energy", "Read Counters"}) {
            if (pressesAll) bench.trigger(setting);
        }
        bench.press("Run");
        return bench.window.jobs().find<TuneJob>([](const TuneJob&) { return true; })->request();
    };
    const JobRequest plain = requestOf(false);
    CHECK_FALSE((plain.tune.allowClockChanges || plain.load.energy || plain.load.counters));
    const JobRequest all = requestOf(true);
    CHECK((all.tune.allowClockChanges && all.load.energy && all.load.counters));
    CHECK(requestOf(false).tune.allowClockChanges);
}
