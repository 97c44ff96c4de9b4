#include <catch2/catch.hpp>
#include <set>

#include "app/gui/main_window.h"
#include "core/report/subject.h"
#include "views/suite/suite_results.h"

using namespace hone;

TEST_CASE("the window and hone plot have the same plots", "[catalogue]") {
    const MainWindow window;
    // The window makes this page only when it is wanted.
    const SuiteResults suite(new QWidget);
    std::set<std::string> inWindow;
    for (const QWidget* view : window.findChildren<QWidget*>() + suite.findChildren<QWidget*>()) {
        if (view->inherits("hone::PlotView") || view->inherits("hone::PlotStack"))
            inWindow.insert(view->windowTitle().toStdString());
        if (view->inherits("hone::TraceTimelineView"))
            inWindow.insert(view->parentWidget()->windowTitle().toStdString());
    }
    std::set<std::string> inCatalogue;
    using Kind = Subject::Kind;
    for (const Kind kind : {Kind::Run, Kind::Suite, Kind::Profile, Kind::Timeline}) {
        for (const Plot& plot : plotsOfKind(kind)) inCatalogue.insert(plot.title);
    }
    CHECK(inWindow == inCatalogue);
}
