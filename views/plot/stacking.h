#pragma once

#include "core/analysis/figure.h"

namespace hone {

class FigureCanvas;

/// Shows figures that share their x axis, each on its canvas from the top, so that they line up and
/// only the last names that axis. Returns the heights that suit them, in lines of text.
std::vector<int> stackFigures(std::span<FigureCanvas* const> canvases, std::vector<Figure> figures);

}  // namespace hone
