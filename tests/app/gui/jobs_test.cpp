#include <QCheckBox>
#include <QListWidget>
#include <QScopeGuard>
#include <QSpinBox>

#include "app/gui/job_dialog.h"
#include "tests/app/gui/workbench.h"

using namespace hone;
using namespace hone::test;

namespace {

struct Queueing : Workbench {
    QTreeWidget& jobs = child<QTreeWidget>(window, "Jobs");
    QAbstractItemModelTester jobsTester{jobs.model(),
                                        QAbstractItemModelTester::FailureReportingMode::Fatal};

    JobDialog& ask() {
        REQUIRE(eventually([&] { return child<QComboBox>(window, "Device").count() > 1; }));
        showAndActivate(window);
        QTest::keyClick(&window, Qt::Key_F5, Qt::ControlModifier);
        return child<JobDialog>(window);
    }

    [[nodiscard]] bool reaches(int job, const QString& state) const {
        return eventually([&] { return jobs.topLevelItem(job)->text(2) == state; });
    }

    [[nodiscard]] std::vector<Run> runs() const { return Store(defaultDatabase(project)).runs(); }
};

}  // namespace

TEST_CASE_METHOD(Queueing, "a job waits its turn, with its own budget and the text it was given") {
    open(twiceProject(endlessModes));
    press("Run");
    JobDialog& dialog = ask();
    child<QComboBox>(dialog, "Strategy").setCurrentText("exhaustive");
    child<QSpinBox>(dialog).setValue(2);
    QTest::keyClicks(&child<QLineEdit>(dialog, "Label"), "short");
    QTest::keyClick(&dialog, Qt::Key_Return);
    REQUIRE(jobs.isVisible());
    CHECK(jobs.topLevelItem(1)->text(2) == "queued");
    QTest::keyClicks(&editor(), "oops");

    REQUIRE(eventually([&] { return results.rowCount() > 0; }));
    clickLine(jobs, 0);
    press("Stop Job");
    REQUIRE(reaches(1, "finished"));
    CHECK(countAmong(2, "ok") == 2);
    CHECK(runs().at(1).strategy == "exhaustive");
    bringForward("history");
    auto& history = child<QTreeWidget>(window, "Runs");
    REQUIRE(eventually([&] { return history.topLevelItemCount() == 2; }));
    CHECK(history.topLevelItem(0)->text(3) == "short");
    CHECK(history.topLevelItem(1)->text(4).endsWith("s"));

    press("Resume");
    REQUIRE(eventually([&] { return results.rowCount() > 2; }));
    CHECK(runs().at(2).command == runs().at(0).command);
}

TEST_CASE_METHOD(Queueing, "a sweep is queued, once its entries are right") {
    std::string kernel = twiceProject("[0]");
    kernel.replace(kernel.find("[4096]"), 6, "[\"n\"]");
    for (int argument = 0; argument < 2; ++argument)
        kernel.replace(kernel.find("4096"), 4, "\"n\"");
    open("constants = { n = 64 }\n" + kernel);
    JobDialog& dialog = ask();
    child<QComboBox>(dialog, "Sweep over").setCurrentText("n");
    auto& values = child<QLineEdit>(dialog, "Values");
    QTest::keyClicks(&values, "[128, 256");
    QTest::keyClick(&dialog, Qt::Key_Return);
    CHECK(dialog.isVisible());
    CHECK_FALSE(child<QLabel>(dialog, "Fault").text().isEmpty());

    QTest::keyClicks(&values, "]");
    QTest::keyClick(&dialog, Qt::Key_Return);
    REQUIRE(reaches(0, "finished"));
    CHECK(runs().at(1).label == "n=256");
    CHECK_THAT(messages(), Catch::Contains("Best overall") && Catch::Contains("n=128: "));
}

TEST_CASE("jobs run at once only on different GPUs") {
    const Inventory machine{{{.id = "cuda:0", .hardware = "a"},
                             {.id = "cuda:1", .hardware = "b"},
                             {.id = "hip:0"},
                             {.id = "opencl:0", .hardware = "a"},
                             {.id = "host", .isCpu = true}}};
    const auto disturb = [&](const std::vector<std::string>& one,
                             const std::vector<std::string>& other) {
        return wouldDisturb(one, other, machine);
    };
    CHECK_FALSE(disturb({"cuda:0"}, {"cuda:1"}));
    CHECK_FALSE(disturb({"cuda:0", "cuda:1"}, {"hip:0"}));
    CHECK(disturb({"hip:0"}, {"hip:0"}));
    CHECK(disturb({"cuda:0", "cuda:1"}, {"cuda:1"}));
    CHECK(disturb({"cuda:0"}, {"opencl:0"}));
    CHECK(disturb({"cuda:0"}, {"host"}));
    CHECK(disturb({}, {"cuda:0"}));
    CHECK(disturb({"cuda:7"}, {"cuda:0"}));
}

TEST_CASE("jobs on two CPU devices take turns, and are then compared") {
    qputenv("POCL_DEVICES", "pthread basic");
    const auto restore = qScopeGuard([] { qunsetenv("POCL_DEVICES"); });
    Queueing bench;
    bench.open(twiceProject(endlessModes));
    JobDialog& dialog = bench.ask();
    REQUIRE(child<QListWidget>(dialog).count() >= 2);
    child<QComboBox>(dialog, "Strategy").setCurrentText("exhaustive");
    QTest::keyClick(&dialog, Qt::Key_Return);
    for (const int job : {0, 1}) {
        REQUIRE(eventually([&] { return bench.jobs.topLevelItem(job)->text(3).contains("best"); }));
        CHECK(std::ssize(bench.runs()) == job + 1);
        bench.bringForward("jobs");
        clickLine(bench.jobs, job);
        bench.press("Stop Job");
        REQUIRE(bench.reaches(job, "stopped"));
    }

    bench.bringForward("devices");
    auto& devices = child<QTreeWidget>(bench.window, "Devices compared");
    REQUIRE(eventually([&] { return devices.topLevelItemCount() == 2; }));
    CHECK(devices.headerItem()->text(3) == "On opencl:1");
    CHECK(devices.topLevelItem(1)->text(3).endsWith("(best)"));
    CHECK(devices.topLevelItem(0)->text(4).contains("block_size_x="));
    clickLine(devices, 0);
    bench.press("Overlay");
    CHECK(eventually([&] {
        const Figure& figure = child<ConvergenceView>(bench.window).figure();
        return std::ranges::count(figure.series, "Baseline on opencl:0", &Series::name) > 0;
    }));
    bench.press("Show Run");
    CHECK(bench.window.shownRun().data().table.run().device == "opencl:0");
}

TEST_CASE("identical devices share one search") {
    qputenv("POCL_DEVICES", "pthread pthread");
    const auto restore = qScopeGuard([] { qunsetenv("POCL_DEVICES"); });
    Queueing bench;
    bench.open(twiceProject("[0, 2]"));
    JobDialog& dialog = bench.ask();
    child<QCheckBox>(dialog, "Share one search").click();
    QListWidgetItem& second = *child<QListWidget>(dialog).item(1);
    second.setCheckState(Qt::Unchecked);
    QTest::keyClick(&dialog, Qt::Key_Return);
    CHECK(child<QLabel>(dialog, "Fault").text().contains("two identical devices"));

    second.setCheckState(Qt::Checked);
    QTest::keyClick(&dialog, Qt::Key_Return);
    REQUIRE(bench.reaches(0, "finished"));
    CHECK(bench.jobs.topLevelItem(0)->text(1) == "opencl:0+opencl:1");
    CHECK(bench.runs().at(0).device == "opencl:0+opencl:1");
    CHECK(bench.countAmong(4, "ok") == 4);
}
