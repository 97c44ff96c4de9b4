#include "views/plot/stacking.h"

#include "views/plot/figure_canvas.h"

namespace hone {

std::vector<int> stackFigures(std::span<FigureCanvas* const> canvases,
                              std::vector<Figure> figures) {
    if (canvases.empty()) return {};
    const QFontMetrics letters = canvases.front()->fontMetrics();
    const int line = letters.height();
    int margin = 5 * line;
    for (const std::string& name : figures.front().y.categories)
        margin = std::max(margin, letters.horizontalAdvance(QString::fromStdString(name)) + line);

    std::vector<int> heights;
    for (std::size_t plot = 0; plot < canvases.size(); ++plot) {
        FigureCanvas& canvas = *canvases[plot];
        const bool isLast = plot + 1 == canvases.size();
        const auto lanes = static_cast<int>(figures[plot].y.categories.size());
        heights.push_back((lanes > 0 ? std::min(2 + 2 * lanes, 24) : 7) + (isLast ? 3 : 0));
        canvas.axisRect()->setAutoMargins(QCP::msTop | QCP::msRight | QCP::msBottom);
        canvas.axisRect()->setMargins({margin, 0, 0, 0});
        canvas.xAxis->setTickLabels(isLast);
        if (!isLast) figures[plot].x = {.whole = figures[plot].x.whole};
        canvas.setFigure(std::move(figures[plot]), false);
    }
    return heights;
}

}  // namespace hone
