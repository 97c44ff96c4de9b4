#include <QAccessible>
#include <QHeaderView>
#include <QScrollBar>

#include "tests/app/gui/workbench.h"

using namespace hone;
using namespace hone::test;

TEST_CASE_METHOD(Workbench, "a project is tuned on the chosen device, and its winner is selected") {
    open(twiceProject("range(2)"));
    CHECK(editor().file().filename() == "twice.cl");
    CHECK_FALSE(exists(defaultDatabase(project)));
    CHECK_FALSE(button("Run").icon().pixmap(16).isNull());

    auto& devices = child<QComboBox>(window, "Device");
    REQUIRE(eventually([&] { return devices.count() > 1; }));
    QTest::keyClick(&devices, Qt::Key_Down);
    QTest::keyClick(&window, Qt::Key_F5);
    CHECK(button("Stop").isEnabled());
    awaitEnd();

    CHECK(countAmong(4, "ok") == 2);
    CHECK(Store(defaultDatabase(project)).runs().at(0).device ==
          devices.currentData().toString().toStdString());
    CHECK_THAT(child<QLabel>(window, "Status").text().toStdString(), Catch::Contains("mode=0"));
    CHECK(detailsShow("mode=0"));
    const auto& plot = child<ConvergenceView>(window);
    REQUIRE(eventually([&] { return plot.figure().series.size() == 3; }));
    CHECK(plot.figure().series.front().marks.size() == 2);
    CHECK(plot.figure().series.back().tone == Tone::Selected);

    clickLine(table, 3);
    CHECK(detailsShow("wrong"));
    CHECK(detailsShow("out["));

    MainWindow later;
    later.open(project);
    const QAbstractItemModel& stored = *child<ResultsView>(later).model();
    REQUIRE(eventually([&] { return stored.rowCount() == 4; }));
    CHECK(eventually([&] { return columnTexts(stored, 2) == columnTexts(results, 2); }));
}

TEST_CASE_METHOD(Workbench, "results show during a run, which stops and then resumes") {
    open(twiceProject(endlessModes));
    press("Run");
    REQUIRE(eventually([&] { return results.rowCount() >= 2; }));
    CHECK(eventually([&] { return !child<ConvergenceView>(window).figure().series.empty(); }));
    press("Pause");
    CHECK(child<QLabel>(window, "Status").text() == "Paused");
    press("Stop");
    awaitEnd();
    CHECK_FALSE(button("Pause").isChecked());
    const Store store(defaultDatabase(project));
    const auto kept = static_cast<int>(store.resultCount(store.runs().back()));
    CHECK(countAmong(kept, "ok") == kept);

    press("Run");
    REQUIRE(eventually([&] { return results.rowCount() > kept; }));
    CHECK(columnTexts(results, results.columnCount() - 1).count("reused") == kept);
}

TEST_CASE_METHOD(Workbench, "a compile error is mended in the editor, without saving") {
    const std::string broken = std::string("oops") + twiceSource;
    open(twiceProject("[0]"), broken);
    press("Run");
    awaitEnd();
    CHECK(countAmong(2, "compile_error") == 2);
    clickLine(table, 0);
    CHECK(detailsShow("twice.cl:1"));

    QTest::keyClicks(&editor(), "//");
    press("Run");
    awaitEnd();
    CHECK(countAmong(2, "ok") == 2);
    CHECK(readFile(editor().file()) == broken);

    QTest::keyClick(&editor(), Qt::Key_S, Qt::ControlModifier);
    CHECK(readFile(editor().file()) == "//" + broken);
    CHECK_FALSE(window.isWindowModified());
}

TEST_CASE_METHOD(Workbench, "an earlier run is pinned as the baseline, and shown again") {
    open(twiceProject("[0]"));
    press("Run");
    awaitEnd();
    QTest::keyClicks(&editor(), "// second");
    press("Run");
    awaitEnd();

    bringForward("history");
    auto& runs = child<QTreeWidget>(window, "Runs");
    REQUIRE(eventually([&] { return runs.topLevelItemCount() == 2; }));
    clickLine(runs, 1);
    press("Pin as Baseline");
    const auto& changes = child<QPlainTextEdit>(window, "Changes since the baseline");
    CHECK(eventually([&] { return changes.toPlainText().contains("\n+// second"); }));
    CHECK(eventually([&] { return columnTexts(results, 3).filter("%").size() == 2; }));
    const Figure& plotted = child<ConvergenceView>(window).figure();
    CHECK(eventually(
        [&] { return std::ranges::count(plotted.series, Tone::Baseline, &Series::tone) == 1; }));

    press("Show");
    CHECK(eventually([&] { return runs.topLevelItem(1)->text(0) == "shown, baseline"; }));
    CHECK(changes.toPlainText().isEmpty());
}

TEST_CASE_METHOD(Workbench,
                 "every plot draws a real run, and a cause of failure leads to its results") {
    open(twiceProject("range(6)") + "errors = true\n");
    press("Run");
    awaitEnd();
    for (const PlotView* plot : window.findChildren<PlotView*>()) {
        // They need ceilings or a profile, and have tests of their own.
        const QStringList apart{"Roofline", "Stall Reasons", "Instruction Classes"};
        if (apart.contains(plot->windowTitle())) continue;
        INFO(plot->windowTitle().toStdString());
        bringForward(qPrintable(plot->parentWidget()->objectName()));
        CHECK(eventually([&] { return !plot->figure().series.empty(); }));
    }

    bringForward("failures");
    auto& causes = child<QTreeWidget>(window, "Failures by cause");
    REQUIRE(eventually([&] { return causes.topLevelItemCount() > 0; }));
    CHECK(columnTexts(*causes.model(), 0) == QStringList{"2"});
    clickLine(causes, 0);
    CHECK(detailsShow("mode=1"));
    CHECK(table.selectionModel()->selectedRows().size() == 2);
}

TEST_CASE_METHOD(Workbench, "a fault in the project is marked on its line until it is mended") {
    open(twiceProject("[0]") + "timeuot = \"2s\"\n");
    REQUIRE(editor().file() == project);
    const int line = editor().lines() - 2;
    CHECK(editor().annotation(line).contains("timeout"));
    press("Run");
    awaitEnd();
    CHECK_THAT(messages(), Catch::Contains("twice.hone.toml:" + std::to_string(line + 1)));

    QTest::keyClicks(&editor(), "#");
    REQUIRE(eventually([&] { return tabs.editorOf(folder.path() / "twice.cl") != nullptr; }));
    CHECK(editor().annotation(line).isEmpty());
}

TEST_CASE_METHOD(Workbench, "of several kernels, the chosen one is tuned") {
    open(twiceProject("[0]") + twiceProject("[1]", "thrice"));
    QTest::keyClick(&child<QComboBox>(window, "Kernel"), Qt::Key_Down);
    press("Run");
    awaitEnd();
    CHECK(countAmong(2, "wrong") == 2);
    CHECK_THAT(messages(), Catch::Contains("Tuning thrice"));
}

TEST_CASE_METHOD(Workbench, "a file that cannot be opened leaves the project as it is") {
    open(twiceProject("[0]"));
    window.open(folder.path() / "absent.hone.toml");
    CHECK(eventually([&] { return messages().find("absent.hone.toml") != std::string::npos; }));
    CHECK(tabs.editorOf(project) != nullptr);
}

TEST_CASE_METHOD(Workbench, "the newest message is in view after a change of layout") {
    open(twiceProject("[0]"));
    auto& log = child<QPlainTextEdit>(window, "Messages");
    trigger("Analyse");
    for (int line = 0; line < 30; ++line) log.appendPlainText("a message");
    const QScrollBar& bar = *log.verticalScrollBar();
    for (const char* layout : {"Tune", "Code"}) {
        trigger(layout);
        QTest::qWait(50);
        CHECK(eventually([&] { return bar.maximum() > 0 && bar.value() == bar.maximum(); }));
    }
}

TEST_CASE_METHOD(Workbench, "closing during a run asks about edits, then stops and keeps it") {
    open(twiceProject(endlessModes));
    press("Run");
    REQUIRE(eventually([&] { return results.rowCount() > 0; }));
    QTest::keyClicks(&editor(), "// mine");

    window.close();
    answer(QMessageBox::Cancel);
    CHECK(button("Stop").isEnabled());
    window.close();
    answer(QMessageBox::Save);
    REQUIRE(eventually([&] { return !window.isVisible(); }));

    CHECK_THAT(readFile(folder.path() / "twice.cl"), Catch::StartsWith("// mine"));
    const Store store(defaultDatabase(project));
    const Run run = store.runs().back();
    CHECK(run.state == RunState::Stopped);
    CHECK(store.resultCount(run) > 0);
    CHECK(store.files(run).at(1).content == twiceSource);
}

TEST_CASE_METHOD(Workbench, "each layout is remembered as it was left") {
    const auto isOpen = [](const MainWindow& in, const char* pane) {
        return in.findChild<QDockWidget*>(pane)->isVisible();
    };
    open(twiceProject("[0]"));
    CHECK_FALSE(isOpen(window, "heatMap"));
    window.findChild<QDockWidget*>("convergence")->close();
    QTest::keyClick(&window, Qt::Key_3, Qt::ControlModifier);
    CHECK(isOpen(window, "convergence"));
    CHECK_FALSE(tabs.isVisible());
    window.close();

    MainWindow later;
    showAndActivate(later);
    CHECK_FALSE(isOpen(later, "results"));
    later.open(project);
    REQUIRE(eventually([&] { return isOpen(later, "heatMap"); }));
    QTest::keyClick(&later, Qt::Key_1, Qt::ControlModifier);
    CHECK_FALSE(isOpen(later, "convergence"));
    CHECK(isOpen(later, "results"));
}

TEST_CASE_METHOD(Workbench, "the keyboard reaches the panes, and every control has a name") {
    open(twiceProject("[0]"));
    CHECK(editor().hasFocus());
    QTest::keyClick(&window, Qt::Key_F7);
    CHECK(table.hasFocus());

    // The forms make their fields when they are first shown.
    tabs.setCurrentIndex(0);
    REQUIRE(eventually(
        [&] { return std::ranges::any_of(tabs.findChildren<QLineEdit*>(), &QWidget::isVisible); }));

    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const bool takesKeys = (widget->focusPolicy() & Qt::StrongFocus) == Qt::StrongFocus;
        if (!takesKeys || widget->window() != &window || qobject_cast<QHeaderView*>(widget))
            continue;
        INFO(widget->metaObject()->className());
        CHECK_FALSE(
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty());
    }
}
