#pragma once

#include "views/plot/plot_view.h"

namespace hone {

/// The shown run under the ceilings that are known for its device.
class RooflineView : public PlotView {
    Q_OBJECT

public:
    explicit RooflineView(ShownRun& shown);

    /// Looks the ceilings up again.
    void reload();

signals:
    /// For the shown run's device.
    void measurementWanted();
};

}  // namespace hone
