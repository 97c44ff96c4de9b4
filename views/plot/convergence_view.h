#pragma once

#include "views/plot/plot_view.h"

namespace hone {

/// How the search got better, by the number of configurations or by time.
class ConvergenceView : public PlotView {
    Q_OBJECT

public:
    explicit ConvergenceView(ShownRun& shown);
};

}  // namespace hone
