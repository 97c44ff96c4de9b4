#include "views/plot/convergence_view.h"

#include <QComboBox>

#include "core/analysis/convergence.h"

namespace hone {

ConvergenceView::ConvergenceView(ShownRun& shown) : PlotView(shown, tr("Convergence")) {
    auto* against = new QComboBox;
    against->addItems({tr("Configurations"), tr("Time")});
    addOption(tr("Against"), against);

    const auto choose = [this](int choice) {
        const Column progress = choice == 0 ? orderColumn() : arrivalColumn();
        setMaker([progress](const Dataset& results, const Viewport& area) {
            return convergenceFigure(results, area, progress);
        });
    };
    connect(against, &QComboBox::currentIndexChanged, this, choose);
    choose(0);
}

}  // namespace hone
