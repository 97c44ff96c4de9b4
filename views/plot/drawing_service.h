#pragma once

namespace hone {

/// The whole of `hone-gui --internal-draw FOLDER`, the other end of drawPictures(). It makes its
/// own QApplication, with no display. Returns the exit status.
int serveDrawing(char* program, const char* folder);

}  // namespace hone
