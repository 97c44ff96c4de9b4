#include "app/gui/layouts.h"

namespace hone {

const std::vector<Layout>& readyLayouts() {
    constexpr auto left = Qt::LeftDockWidgetArea;
    constexpr auto right = Qt::RightDockWidgetArea;
    constexpr auto bottom = Qt::BottomDockWidgetArea;
    static const std::vector<Layout> layouts{
        {"Tune",
         true,
         {{right, {"convergence", "distribution", "importance"}, 52, 48},
          {right, {"results", "failures", "compiled", "history", "devices"}, 0, 42},
          {bottom, {"messages", "details", "jobs"}, 0, 22}}},
        {"Code",
         true,
         {{right, {"compiled", "results"}, 42}, {bottom, {"messages", "jobs"}, 0, 16}}},
        {"Analyse",
         false,
         {{left, {"parallel", "convergence", "distribution", "timeline"}, 62, 48},
          {left, {"results", "failures", "history"}, 40, 42},
          {left, {"details", "samples"}, 22, 0, true},
          {right, {"importance", "effect"}, 38, 42},
          {right, {"heatMap", "scatter", "error", "roofline"}, 0, 48}}},
        {"Compare",
         false,
         {{left, {"history", "devices"}, 46, 30},
          {left, {"verdict"}, 0, 22},
          {left, {"changes", "details"}, 0, 38},
          {right, {"convergence", "distribution", "effect", "heatMap", "scatter"}, 54, 50},
          {right, {"results", "failures"}, 0, 40}}},
        {"Diagnose",
         false,
         {{left, {"diagnosis"}, 28, 52},
          {left, {"hotspots", "reasons", "classes"}, 0, 38},
          {right, {"instructions"}, 72, 50},
          {right, {"results", "waves", "jobs"}, 0, 40}}},
        {"Power",
         false,
         {{left, {"power"}, 64, 60},
          {left, {"results", "history"}, 0, 30},
          {right, {"scatter"}, 36, 45},
          {right, {"details"}, 0, 45}}},
        {"Trace", false, {{left, {"trace"}, 100, 90}}},
    };
    return layouts;
}

}  // namespace hone
