#include <QCheckBox>
#include <QDir>
#include <QHeaderView>
#include <QSpinBox>

#include "app/gui/suite_page.h"
#include "core/suite/suite_store.h"
#include "tests/app/gui/workbench.h"
#include "views/plot/roofline_view.h"

using namespace hone;
using namespace hone::test;

namespace {

constexpr const char* smallSuite = R"(
constants = { size = 4096, reps = 2 }
[kernel.twice]
group = "<b>&Mine"
source = "twice.cl"
timing = "reps"
problem_size = ["size"]
bytes = "8 * size"
flops = "size"
arguments = [
  { name = "out", type = "float32", size = "size", expect = "2 * x[i]" },
  { name = "x", type = "float32", size = "size", fill = "random" },
]
variants.base = { defines = { mode = 0 } }
variants.tuned = { defines = { mode = 0 }, parameters = { block_size_x = [32, 64] } }
variants.broken = { defines = { mode = 1 } }
)";

struct SuiteBench : Workbench {
    SuitePage& enter() {
        REQUIRE(eventually([&] { return child<QComboBox>(window, "Device").count() > 1; }));
        trigger("Benchmark Suite");
        return child<SuitePage>(window);
    }

    [[nodiscard]] QTreeWidget& list(const QString& name) const {
        return child<QTreeWidget>(window, name);
    }

    [[nodiscard]] bool lists(const QString& name, int column, const QStringList& texts) const {
        return eventually([&] { return columnTexts(*list(name).model(), column) == texts; });
    }

    /// Column 1 selects, and 2 excludes.
    void tick(const QString& name, int column) const {
        QTreeWidget& names = list("What to run");
        const auto found = [&] { return names.findItems(name, Qt::MatchRecursive); };
        REQUIRE(eventually([&] { return !found().empty(); }));
        names.setCurrentItem(found().front(), column);
        QTest::keyClick(&names, Qt::Key_Space);
    }

    void choose(const QString& name, const QString& start) const {
        auto& box = child<QComboBox>(window, name);
        const int wanted = box.findText(start, Qt::MatchStartsWith);
        REQUIRE(wanted >= 0);
        while (box.currentIndex() != wanted)
            QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }

    void click(const QString& name) const {
        QTest::mouseClick(&child<QPushButton>(window, name), Qt::LeftButton);
    }

    [[nodiscard]] bool says(const QString& part) const {
        return eventually(
            [&] { return child<QLabel>(window, "Suite status").text().contains(part); });
    }

    [[nodiscard]] const Figure& plotIn(int tab) const {
        auto& views = child<QTabWidget>(window, "Suite views");
        views.setCurrentIndex(tab);
        const Figure& figure = qobject_cast<PlotView*>(views.currentWidget())->figure();
        REQUIRE(eventually([&] { return !figure.series.empty(); }));
        return figure;
    }
};

}  // namespace

// First, so that the others find the ceilings measured.
TEST_CASE_METHOD(Workbench, "a tuning run gets its roofline once the ceilings are measured") {
    std::filesystem::remove_all(cacheFolder() / "ceilings");
    open(twiceProject("[0]") + "bytes = 32768\nflops = 4096\n");
    press("Run");
    awaitEnd();
    bringForward("roofline");
    const Figure& figure = child<RooflineView>(window).figure();
    REQUIRE(eventually([&] { return figure.emptyText.find("not known") != std::string::npos; }));
    press("Measure Ceilings");
    REQUIRE(eventually([&] { return !figure.series.empty(); }));
    CHECK(figure.series.front().marks.at(0).x == Approx(0.125));
    CHECK(std::ranges::count(figure.series, "Ceilings", &Series::name) >= 2);
}

TEST_CASE_METHOD(SuiteBench, "the built-in suite is planned by name, group, feature and variant") {
    showAndActivate(window);
    const SuitePage& page = enter();
    tick("base", 1);
    tick("Stream", 1);
    tick("COPY", 2);
    CHECK(lists("Suite plan", 0, {"Stream_ADD", "Stream_DOT", "Stream_MUL", "Stream_TRIAD"}));
    tick("Reduction", 2);
    auto& sizes = child<QLineEdit>(page, "Sizes");
    QTest::keyClicks(&sizes, "10");
    CHECK(lists("Suite plan", 5, {"240 B", "160 B", "240 B"}));

    QTest::keyClicks(&sizes, ", 2.5");
    click("Run Suite");
    CHECK(says("Sizes: '2.5' is not a whole number"));
    CHECK(list("Jobs").topLevelItemCount() == 0);
    click("Back");
    CHECK(child<QLabel>(window, "Devices found").isVisible());
}

TEST_CASE_METHOD(SuiteBench, "a project runs as a suite, which is plotted, compared and exported") {
    open(smallSuite);
    const SuitePage& page = enter();
    choose("Suite", "twice.hone.toml");
    QTest::keyClicks(&child<QLineEdit>(page, "Size factors"), "1 4");
    child<QSpinBox>(page, "Reps").setValue(3);
    child<QSpinBox>(page, "Passes").setValue(4);
    click("Run Suite");
    REQUIRE(says("The suite gave 6 results: 4 ok, 2 wrong"));
    REQUIRE(lists("Suite results", 3, {"ok", "ok", "wrong", "ok", "ok", "wrong"}));
    const SuiteResult stored = readSuiteRuns(defaultDatabase(project)).at(0).results.at(3);
    CHECK(stored.workload.size == 16384);
    CHECK(stored.workload.reps == 3);
    CHECK(stored.samples.size() == 4);

    QTreeWidget& sheet = list("Suite results");
    CHECK(sheet.isVisible());
    CHECK(sheet.topLevelItem(0)->text(0) == "<b>&Mine_twice");
    sheet.header()->setSortIndicator(2, Qt::DescendingOrder);
    CHECK(sheet.topLevelItem(0)->text(2) == "16384");
    for (const Qt::SortOrder order : {Qt::AscendingOrder, Qt::DescendingOrder}) {
        sheet.header()->setSortIndicator(4, order);
        CHECK(sheet.topLevelItem(5)->text(3) == "wrong");
    }
    CHECK(plotIn(2).series.front().boxes.size() == 2);
    CHECK(plotIn(3).series.front().name == "Ceilings");
    CHECK(plotIn(4).series.front().marks.size() == 2);

    tick("tuned", 1);
    child<QCheckBox>(page, "Tune first").click();
    click("Run Suite");
    REQUIRE(says("The suite gave 2 results: 2 ok"));
    REQUIRE(lists("Suite results", 1, {"tuned", "tuned"}));
    CHECK(Store(defaultDatabase(project)).runs().size() == 2);
    choose("Baseline run", "Run 1");
    const Figure& bars = plotIn(2);
    CHECK(eventually([&] { return bars.y.label == "Speed-up over run 1"; }));

    choose("Stored run", "Run 1");
    CHECK(sheet.topLevelItemCount() == 6);
    folder.write("suite-run-1/results.csv", "mine");
    press("Export CSV…");
    choosePath(folder.path());
    REQUIRE(eventually([&] { return child<QLabel>(window, "Status").text().startsWith("Wrote"); }));
    CHECK_THAT(readFile(folder.path() / "suite-run-1-2/timing.csv"), Catch::Contains("Mine_twice"));
    CHECK(readFile(folder.path() / "suite-run-1/results.csv") == "mine");
}

TEST_CASE_METHOD(SuiteBench, "a suite waits for a tuning job, stops, and opens from its database") {
    open(twiceProject(endlessModes));
    press("Run");
    const SuitePage& page = enter();
    tick("TRIAD", 1);
    tick("base", 1);
    const std::filesystem::path database = folder.path() / "new/suite.db";
    child<QLineEdit>(page, "Database")
        .setText("~/" + QDir::home().relativeFilePath(QString::fromStdString(database)));
    child<QLineEdit>(page, "Sizes").setText("7");
    click("Run Suite");
    REQUIRE(says("Waiting for the jobs before it"));
    REQUIRE(eventually([&] { return results.rowCount() > 0; }));
    click("Stop");
    CHECK(says("Stopped before it began"));
    CHECK_FALSE(exists(database));

    trigger("Stop");
    auto& passes = child<QSpinBox>(page, "Passes");
    passes.setValue(100'000);
    click("Run Suite");
    REQUIRE(says("0 of 1"));
    click("Stop");
    REQUIRE(says("Stopped."));

    passes.setValue(2);
    click("Run Suite");
    REQUIRE(says("The suite gave 1 result: 1 ok"));

    Workbench other;
    showAndActivate(other.window);
    other.window.open(database);
    REQUIRE(eventually([&] { return other.window.findChild<SuitePage*>() != nullptr; }));
    CHECK(eventually([&] {
        return child<QTreeWidget>(other.window, "Suite results").topLevelItemCount() == 1;
    }));
}
