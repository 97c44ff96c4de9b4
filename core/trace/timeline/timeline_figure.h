#pragma once

#include "core/analysis/figure.h"
#include "core/trace/timeline/timeline.h"

namespace hone {

struct TimelineLook {
    /// In pixels; enough for a line of text.
    int rowHeight = 20;
    /// The topmost track in view. Power stays in view beneath the tracks.
    int firstRow = 0;
    /// Events with this name stand out.
    std::optional<std::string> highlighted;
};

/// A row for each track, with time in milliseconds from the timeline's zero. Only the x of the
/// viewport's zoom counts. Events that are too short to see merge into bars that are as tall as
/// they are busy, so the work depends on the pixels and not on the events.
Figure traceFigure(const Timeline& timeline, const Viewport& viewport,
                   const TimelineLook& look = {});

/// The greatest TimelineLook::firstRow that makes a difference.
int lastFirstRow(const Timeline& timeline, const Viewport& viewport, const TimelineLook& look);

/// The x axis with all of it in view.
Scale wholeTime(const Timeline& timeline);

}  // namespace hone
