#include "views/plot/roofline_view.h"

#include <QAction>

#include "core/analysis/roofline.h"
#include "core/analysis/run_ceilings.h"

namespace hone {

RooflineView::RooflineView(ShownRun& shown) : PlotView(shown, tr("Roofline")) {
    auto* measure = new QAction(tr("Measure Ceilings"), this);
    measure->setToolTip(tr("Queue a job that measures this device's bandwidths and rates"));
    addCommand(measure);
    connect(measure, &QAction::triggered, this, &RooflineView::measurementWanted);
    const auto enable = [measure, &shown] {
        measure->setEnabled(!shown.data().table.run().device.empty());
    };
    connect(&shown, &ShownRun::runChanged, this, enable);
    enable();
    reload();
}

void RooflineView::reload() {
    setMaker([](const Dataset& results, const Viewport& area) {
        return rooflineFigure(results, area, ceilingsOfRun(results.database, results.table.run()));
    });
}

}  // namespace hone
