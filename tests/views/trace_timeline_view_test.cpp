#include "views/timeline/trace_timeline_view.h"

#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTableView>

#include "core/base/files.h"
#include "core/trace/timeline/timeline_store.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "views/plot/figure_canvas.h"

using namespace hone;
using namespace hone::test;

namespace {

struct ShownTrace {
    TempFolder folder;
    std::filesystem::path database = folder.path() / "t.db";
    TraceTimelineView view;
    FigureCanvas& canvas = static_cast<FigureCanvas&>(child<QCustomPlot>(view));
    QTableView& table = child<QTableView>(view);

    ShownTrace() {
        std::string trace = R"([{"ph":"X","cat":"kernel","name":"<b>long</b>","ts":0,"dur":600},
            {"ph":"X","cat":"kernel","name":"short","ts":700,"dur":100},
            {"ph":"X","cat":"kernel","name":"short","ts":900,"dur":100})";
        for (int tid = 0; tid < 50; ++tid)
            trace += R"(,{"ph":"X","name":"host","pid":1,"ts":0,"dur":1,"tid":)" +
                     std::to_string(tid) + "}";
        importTimeline(folder.write("t.json", trace + "]"), database);
        view.resize(900, 600);
        showAndActivate(view);
        view.showImport(database, 1);
        REQUIRE(eventually([&] {
            return canvas.isVisible() && table.model()->rowCount() == 3 &&
                   view.figure().y.categories.size() > 8;
        }));
        canvas.replot();
    }

    [[nodiscard]] QPoint onTopLane(double milliseconds) const {
        return QPointF(canvas.xAxis->coordToPixel(milliseconds),
                       canvas.yAxis->coordToPixel(view.figure().region.y.high - 0.5))
            .toPoint();
    }
};

}  // namespace

TEST_CASE_METHOD(ShownTrace, "a trace zooms to a clicked kernel, and a drag pans and scrolls",
                 "[trace]") {
    CHECK_THAT(canvas.tooltipAt(onTopLane(0.3)), Catch::StartsWith("<b>long</b>\n600.0 us"));
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, onTopLane(0.75));
    REQUIRE(eventually([&] { return view.figure().region.x.low == Approx(0.69); }));

    const QPoint from = canvas.axisRect()->center();
    const QPoint to = from - QPoint(100, 100);
    QTest::mousePress(&canvas, Qt::LeftButton, {}, from);
    QMouseEvent move(QEvent::MouseMove, to, canvas.mapToGlobal(to), {}, Qt::LeftButton, {});
    QApplication::sendEvent(&canvas, &move);
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, to);
    CHECK(child<QScrollBar>(view, "Lanes").value() > 2);
    CHECK(eventually([&] { return view.figure().region.x.low > 0.7; }));

    QTest::keyClick(&canvas, Qt::Key_Home);
    CHECK(eventually([&] { return canvas.region().x.high > 1; }));
}

TEST_CASE_METHOD(ShownTrace, "a trace's breakdown sorts, highlights and exports", "[trace]") {
    CHECK(columnTexts(*table.model(), 0) == QStringList{"<b>long</b>", "short", "host"});
    const QHeaderView& header = *table.horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(2) + 20, 5});
    REQUIRE(eventually([&] {
        return columnTexts(*table.model(), 2) == QStringList{"50", "2", "1"};
    }));
    clickLine(table, 1);
    CHECK(eventually([&] { return view.figure().series.back().boxes.size() == 2; }));

    QSignalSpy exported(&view, &TraceTimelineView::exported);
    for (const auto& [name, part] :
         {std::pair("o.json", "traceEvents"), {"o.csv", "kernel,short,2,"}, {"o.png", "PNG"}}) {
        view.exportTo(folder.path() / name);
        REQUIRE(exported.wait(60'000));
        CHECK_THAT(readFile(folder.path() / name), Catch::Contains(part));
    }

    view.showImport(database, 2);
    CHECK(eventually([&] {
        return std::ranges::any_of(view.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("it has no timeline 2");
        });
    }));
}
