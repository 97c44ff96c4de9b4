#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QHBoxLayout>
#include <QTextBrowser>

#include "core/analysis/history.h"
#include "core/base/files.h"
#include "core/profile/profile_store.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "tests/support/profiles.h"
#include "views/power/power_view.h"
#include "views/profile/cost_table.h"
#include "views/profile/diagnosis_view.h"
#include "views/profile/hotspots_view.h"
#include "views/profile/instruction_view.h"
#include "views/profile/profile_plots.h"

using namespace hone;
using namespace hone::test;

namespace {

int selectedLine(const CostTable& table) {
    const QModelIndexList lines = table.selectionModel()->selectedRows();
    return lines.empty() ? -1 : lines.front().row();
}

void clickPlot(const PlotStack& stack, std::size_t plot, double x, double y) {
    // Its axes find their places when it is painted.
    QTest::qWait(20);
    QTest::mouseClick(&stack.canvas(plot), Qt::LeftButton, {}, stack.pixelAt(plot, x, y));
}

void clickText(QTextBrowser& browser, const QString& text) {
    QTextCursor cursor = browser.document()->find(text);
    REQUIRE_FALSE(cursor.isNull());
    cursor.setPosition(cursor.selectionStart() + 2);
    browser.setTextCursor(cursor);
    QTest::mouseClick(browser.viewport(), Qt::LeftButton, {}, browser.cursorRect(cursor).center());
}

/// A profile's views side by side, on a database with a slower profile and then the made-up one.
struct ProfileBench {
    TempFolder folder;
    ShownRun run;
    ShownProfile shown{run};
    QWidget window;

    ProfileBench() {
        auto* layout = new QHBoxLayout(&window);
        for (QWidget* view :
             std::initializer_list<QWidget*>{new DiagnosisView(shown), new InstructionView(shown),
                                             new HotspotsView(shown), makeWavesView(shown)})
            layout->addWidget(view, 1);
        for (const double wait : {1600, 800}) {
            Profile profile = madeUpThreadTrace();
            profile.listing.instructions[2].costs[1] = wait;
            storeProfile(folder.path() / "a.db", profile);
        }
        window.resize(2400, 600);
        showAndActivate(window);
        run.show({}, folder.path() / "a.db");
        REQUIRE(eventually([&] { return shown.study() != nullptr; }));
    }

    [[nodiscard]] CostTable& table(const char* name) const {
        return child<CostTable>(window, name);
    }
};

}  // namespace

TEST_CASE_METHOD(ProfileBench, "source, assembly, hotspots and findings lead to each other",
                 "[profile]") {
    CostTable& source = table("Source lines");
    CostTable& assembly = table("Assembly");
    const QAbstractItemModelTester tester(assembly.model(),
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    CHECK(selectedLine(assembly) == 2);
    CHECK(selectedLine(source) == 2);
    CHECK(assembly.tieOf(0) == CostTable::Tie::Wait);

    clickText(child<QTextBrowser>(window, "About the instruction"), "global_load_dword at 0018");
    CHECK(selectedLine(assembly) == 1);
    CHECK(selectedLine(source) == 1);
    CHECK(assembly.tieOf(0) == CostTable::Tie::SameLine);
    CHECK(assembly.tieOf(2) == CostTable::Tie::Wait);

    clickLine(source, 3);
    CHECK(selectedLine(assembly) == 3);
    CHECK(selectedLine(table("Hot lines")) == 1);
    clickLine(assembly, 0);
    CHECK(selectedLine(source) == 1);
    clickLine(source, 0);
    CHECK(selectedLine(assembly) == -1);
    clickLine(table("Hot lines"), 1);
    CHECK(selectedLine(source) == 3);

    auto& diagnosis = child<QTextBrowser>(window, "Diagnosis");
    CHECK(diagnosis.toPlainText().contains("<b>one</b>"));
    clickText(diagnosis, "It waits for <loads>.");
    CHECK(selectedLine(source) == 2);
}

TEST_CASE_METHOD(ProfileBench, "a click on a wave goes to its instruction", "[profile]") {
    auto& waves = child<PlotStack>(window);
    REQUIRE(eventually([&] { return waves.plotCount() == 2; }));
    QTest::qWait(20);
    QTest::mousePress(&waves.canvas(1), Qt::LeftButton, Qt::ShiftModifier,
                      waves.pixelAt(1, -100, 0.8));
    QMouseEvent drag(QEvent::MouseMove, waves.pixelAt(1, 600, 0.2), QPointF(), Qt::NoButton,
                     Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(&waves.canvas(1), &drag);
    QTest::mouseRelease(&waves.canvas(1), Qt::LeftButton, Qt::ShiftModifier, drag.pos());
    REQUIRE(eventually([&] { return waves.figure(0).region.x.high < 1000; }));
    clickPlot(waves, 0, 450, 1);
    CHECK(selectedLine(table("Assembly")) == 3);
    CHECK(waves.pixelAt(0, 450, 0).x() == waves.pixelAt(1, 450, 0).x());
}

TEST_CASE_METHOD(ProfileBench, "a chosen baseline is compared and exported", "[profile]") {
    auto& baseline = child<QComboBox>(window, "Baseline profile");
    REQUIRE(baseline.count() == 3);
    QTest::keyClick(&baseline, Qt::Key_End);
    REQUIRE(eventually([&] { return shown.study()->comparesCosts(); }));
    CHECK(columnTexts(*table("Changed lines").model(), 1).front() == "-400.0");
    CHECK(selectedLine(table("Assembly")) == 2);

    const auto file = folder.path() / "both.json";
    child<DiagnosisView>(window).exportTo(file);
    REQUIRE(eventually([&] { return exists(file); }));
    CHECK_THAT(readFile(file), Catch::Contains("\"diff\""));

    QString fault;
    QObject::connect(&run, &ShownRun::failed, &window, [&](const QString& text) { fault = text; });
    child<DiagnosisView>(window).exportTo(folder.path() / "a.db");
    CHECK(eventually([&] { return fault.contains("would overwrite this database"); }));
    CHECK(listProfiles(folder.path() / "a.db").size() == 2);

    run.show({}, {});
    CHECK(table("Assembly").model()->rowCount() == 0);
}

TEST_CASE("a click on the power curve selects the result of that time", "[profile]") {
    const TempFolder folder;
    const auto database = folder.path() / "a.db";
    const Run run = storeRunWithReadings(database);
    ShownRun shown;
    PowerView view(shown);
    view.resize(800, 600);
    showAndActivate(view);
    shown.show(loadResults(database, run), database);
    REQUIRE(eventually([&] { return view.plotCount() == 3; }));
    clickPlot(view, 1, 1.5, 250);
    CHECK(shown.data().current == 1);
    clickPlot(view, 0, 2.5, 0);
    CHECK(shown.data().current == 2);
    QTest::keyClick(&view.canvas(0), Qt::Key_Escape);
    CHECK(shown.data().selection.empty());

    const auto file = folder.path() / "power.csv";
    view.exportTo(file);
    REQUIRE(eventually([&] { return exists(file); }));
    CHECK(std::ranges::count(readFile(file), '\n') == 301);

    const auto page = folder.path() / "power.pdf";
    view.exportTo(page);
    REQUIRE(eventually([&] { return exists(page); }));
    CHECK_THAT(readFile(page), Catch::StartsWith("%PDF"));
}
