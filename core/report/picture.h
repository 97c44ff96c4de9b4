#pragma once

#include "core/analysis/figure.h"
#include "core/base/error.h"

namespace hone {

enum class PictureFormat : std::uint8_t { Png, Svg, Pdf };
/// Also their extensions.
inline constexpr std::array<std::string_view, 3> pictureFormatNames{"png", "svg", "pdf"};

struct PictureStyle {
    PictureFormat format = PictureFormat::Png;
    /// In the window's pixels, of which a PNG has two each way.
    int width = 900;
    /// 0 for one that suits the plot.
    int height = 0;
    bool dark = false;
};

/// The least and the most of a width or a height.
inline constexpr int smallestPicture = 200;
inline constexpr int largestPicture = 4000;

/// One plot, ready to draw.
struct Picture {
    /// From the top; several share their x axis.
    std::vector<Figure> figures;
    PictureStyle style;

    /// Then the first figure's emptyText says why.
    [[nodiscard]] bool empty() const { return figures.front().series.empty(); }
};

/// hone-gui is not installed.
class NoDrawingProgram : public Error {
public:
    using Error::Error;
};

/// The content of a file for each. It runs the hone-gui beside this program, which needs no display
/// for it, so any thread may call it.
std::vector<std::string> drawPictures(const std::vector<Picture>& pictures);

/// `hone-gui ROLE FOLDER` draws what readPictureOrder() finds there, each into drawnFile().
inline constexpr std::string_view drawingRole = "--internal-draw";
void writePictureOrder(const std::filesystem::path& folder, const std::vector<Picture>& pictures);
/// Of their figures, only what is drawn.
std::vector<Picture> readPictureOrder(const std::filesystem::path& folder);
std::filesystem::path drawnFile(const std::filesystem::path& folder, std::size_t position);

}  // namespace hone
