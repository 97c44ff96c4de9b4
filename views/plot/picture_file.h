#pragma once

#include <QByteArray>

#include "core/report/picture.h"

namespace hone {

class FigureCanvas;

/// A file of what equally wide canvases show, one below the other. They need not be on a screen.
QByteArray pictureFile(std::span<FigureCanvas* const> canvases, PictureFormat format);

}  // namespace hone
