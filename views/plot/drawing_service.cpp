#include "views/plot/drawing_service.h"

#include <QApplication>
#include <clocale>
#include <deque>
#include <iostream>
#include <numeric>

#include "core/base/files.h"
#include "views/common/theme.h"
#include "views/plot/figure_canvas.h"
#include "views/plot/picture_file.h"
#include "views/plot/stacking.h"

namespace hone {
namespace {

QByteArray drawOffscreen(Picture picture) {
    const PictureStyle& style = picture.style;
    applyTheme(style.dark ? Theme::Dark : Theme::Light);
    std::deque<FigureCanvas> owned(picture.figures.size());
    std::vector<FigureCanvas*> canvases;
    canvases.reserve(owned.size());
    for (FigureCanvas& canvas : owned) canvases.push_back(&canvas);

    std::vector<int> shares{1};
    if (canvases.size() > 1) {
        shares = stackFigures(canvases, std::move(picture.figures));
    } else {
        owned.front().setFigure(std::move(picture.figures.front()), false);
    }
    int room = style.height;
    for (std::size_t at = 0; at < canvases.size(); ++at) {
        const std::span left = std::span(shares).subspan(at);
        const int height = room * shares[at] / std::reduce(left.begin(), left.end());
        canvases[at]->resize(style.width, height);
        room -= height;
        // Unclipped, a line in the legend would reach its name.
        if (style.format == PictureFormat::Svg) canvases[at]->legend->setIconTextPadding(9);
    }
    return pictureFile(canvases, style.format);
}

}  // namespace

int serveDrawing(char* program, const char* folder) {
    // A picture must not depend on the user's desktop, which may also be out of reach.
    for (const char* name :
         {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORMTHEME", "QT_IM_MODULE", "QT_STYLE_OVERRIDE",
          "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"})
        qunsetenv(name);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication::setDesktopSettingsAware(false);
    int count = 1;
    const QApplication application(count, &program);
    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::c());
    QApplication::setFont(QFont("DejaVu Sans", 9));
    try {
        std::vector<Picture> pictures = readPictureOrder(folder);
        for (std::size_t at = 0; at < pictures.size(); ++at) {
            writeFile(drawnFile(folder, at), drawOffscreen(std::move(pictures[at])).toStdString(),
                      Durability::Unsynced);
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}

}  // namespace hone
