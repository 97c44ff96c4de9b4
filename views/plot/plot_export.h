#pragma once

#include <span>

#include "views/common/file_choice.h"

namespace hone {

class FigureCanvas;

/// Offers PNG, SVG, PDF and CSV.
void choosePlotFile(QWidget* view, const PathUser& use);

/// Work for a BackgroundJob that writes `file` in the format that its name ends in, or throws. It
/// holds a picture of the canvases as they are now, or else calls `csv`.
std::function<void()> plotWriter(const std::filesystem::path& file,
                                 std::span<FigureCanvas* const> canvases,
                                 std::function<std::string()> csv);

}  // namespace hone
