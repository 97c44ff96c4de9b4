#pragma once

#include "core/analysis/power_figures.h"
#include "views/common/shown_run.h"
#include "views/plot/plot_stack.h"

namespace hone {

/// The shown run's power, clocks and temperature over time. A click selects the result of then.
class PowerView : public PlotStack {
    Q_OBJECT

public:
    explicit PowerView(ShownRun& shown);

private:
    void read();
    void plot();

    ShownRun& m_shown;
    std::shared_ptr<const PowerLog> m_log = std::make_shared<PowerLog>();
    WhenSeen m_whenReadingIsSeen;
    BackgroundJob m_reading;
};

}  // namespace hone
