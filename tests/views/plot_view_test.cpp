#include <QComboBox>
#include <QHelpEvent>
#include <QSignalSpy>
#include <QTextDocumentFragment>
#include <QToolTip>

#include "core/base/files.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "tests/support/results.h"
#include "views/plot/choice_views.h"
#include "views/plot/convergence_view.h"
#include "views/plot/figure_canvas.h"

using namespace hone;
using namespace hone::test;

namespace {

struct ShownPlot {
    ShownRun shown;
    ConvergenceView view{shown};
    FigureCanvas& canvas = static_cast<FigureCanvas&>(child<QCustomPlot>(view));

    ShownPlot() {
        view.resize(600, 400);
        showAndActivate(view);
        shown.show(madeUpTable({5, 7, NAN, 2, 3}), {});
        REQUIRE(eventually([&] { return canvas.isVisible(); }));
        canvas.replot();
    }

    [[nodiscard]] QPoint at(double x, double y) const {
        return QPointF(canvas.xAxis->coordToPixel(x), canvas.yAxis->coordToPixel(y)).toPoint();
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys) {
        QTest::mousePress(&canvas, Qt::LeftButton, keys, from);
        QMouseEvent move(QEvent::MouseMove, to, canvas.mapToGlobal(to), Qt::NoButton,
                         Qt::LeftButton, keys);
        QApplication::sendEvent(&canvas, &move);
        QTest::mouseRelease(&canvas, Qt::LeftButton, keys, to);
    }
};

}  // namespace

TEST_CASE_METHOD(ShownPlot, "clicks and a brush in a plot select results") {
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, at(4, 2));
    CHECK(shown.data().current == Row{3});
    CHECK(eventually([&] { return view.figure().series.back().tone == Tone::Selected; }));
    QTest::mouseClick(&canvas, Qt::LeftButton, Qt::ControlModifier, at(2, 7));
    CHECK(shown.data().selection.rows() == std::vector<Row>{1, 3});
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, at(4, 6));
    CHECK(shown.data().selection.empty());

    drag(at(3, 4), at(5.1, 1.9), Qt::ShiftModifier);
    REQUIRE(eventually([&] { return !shown.data().selection.empty(); }));
    CHECK(shown.data().selection.rows() == std::vector<Row>{3, 4});
}

TEST_CASE_METHOD(ShownPlot, "a plot stays where it was put while results arrive, until Home") {
    const Region whole = canvas.region();
    QTest::keyClick(&canvas, Qt::Key_Plus);
    CHECK(canvas.region().x.low > whole.x.low);
    CHECK(canvas.region().y.high < whole.y.high);

    const Region zoomed = canvas.region();
    drag(at(3, 4), at(2, 4), {});
    CHECK(canvas.region().x.low == Approx(zoomed.x.low + 1).margin(0.02));
    CHECK(canvas.region().y.low == Approx(zoomed.y.low));

    shown.update(madeUpTable({5, 7, NAN, 2, 3, 9}));
    REQUIRE(eventually([&] { return view.figure().table.size() == 6; }));
    CHECK_FALSE(canvas.region().contains(6, 9));
    QTest::keyClick(&canvas, Qt::Key_Home);
    CHECK(eventually([&] { return canvas.region().contains(6, 9); }));
}

TEST_CASE_METHOD(ShownPlot, "axes name their units, and tooltips show values as written") {
    CHECK(canvas.yAxis->label() == "Time (ms)");
    QHelpEvent hover(QEvent::ToolTip, at(2, 7), canvas.mapToGlobal(at(2, 7)));
    QApplication::sendEvent(&canvas, &hover);
    CHECK(QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText() ==
          "#2: 7.000 ms\nblock = 32\nlayout = <b>tiles</b>");

    shown.show(madeUpTable({0.002, 0.003, 0.1}), {});
    QTest::keyClick(&child<QComboBox>(view), Qt::Key_Down);
    CHECK(eventually([&] { return canvas.xAxis->label() == "Time into the run (s)"; }));
    CHECK(canvas.yAxis->label() == "Time (us, log scale)");
    CHECK(canvas.yAxis->tickVectorLabels().contains("10"));

    shown.show(madeUpTable({2e3, 3e4, 1e5}), {});
    CHECK(eventually([&] { return canvas.yAxis->label() == "Time (s, log scale)"; }));
    CHECK(canvas.yAxis->tickVectorLabels().contains("10"));
}

TEST_CASE_METHOD(ShownPlot,
                 "a plot exports as PNG, SVG, PDF and CSV, and reports where it cannot") {
    const TempFolder folder;
    QSignalSpy exported(&view, &PlotView::exported);
    for (const auto& [name, start] : {std::pair{"a.png", "\x89PNG"},
                                      {"a.svg", "<svg"},
                                      {"a.pdf", "%PDF"},
                                      {"a.csv", "series,"}}) {
        view.exportTo(folder.path() / name);
        REQUIRE(exported.wait(120'000));
        CHECK_THAT(readFile(folder.path() / name), Catch::StartsWith(start));
    }
    CHECK(QImage(QString::fromStdString(folder.path() / "a.png")).size() == 2 * canvas.size());

    const QSignalSpy failed(&shown, &ShownRun::failed);
    view.exportTo(folder.path() / "a.gif");
    view.exportTo(folder.path() / "absent/a.csv");
    CHECK(eventually([&] { return failed.size() == 2; }));
}

TEST_CASE("a heat map follows the chosen parameters, and a click on a cell selects its results") {
    ShownRun shown;
    const std::unique_ptr<PlotView> view(makeHeatMapView(shown));
    view->resize(600, 400);
    showAndActivate(*view);
    shown.show(madeUpTable({1, 2, 3, 4, 5, 6, 7}), {});
    REQUIRE(eventually([&] { return view->figure().y.label == "layout"; }));

    QTest::keyClick(&child<QComboBox>(*view, "Y"), Qt::Key_Up);
    REQUIRE(eventually([&] { return view->figure().y.label == "block"; }));
    auto& canvas = child<QCustomPlot>(*view);
    canvas.replot();
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.axisRect()->center());
    REQUIRE(eventually([&] { return !shown.data().selection.empty(); }));
    CHECK(shown.data().selection.rows() == std::vector<Row>{2, 5});

    shown.show(ResultTable(), {});
    REQUIRE(eventually([&] { return !view->figure().emptyText.empty(); }));
    shown.show(madeUpTable({1}), {});
    CHECK(eventually([&] { return view->figure().y.label == "block"; }));
}
