#pragma once

#include <qcustomplot.h>

#include "core/analysis/figure.h"

namespace hone {

class RampKey;

/// Draws any Figure in the palette's colours, and finds what lies under a pixel.
class FigureCanvas : public QCustomPlot {
public:
    FigureCanvas();

    /// With `keepRegion`, the axes stay where the user has put them.
    void setFigure(Figure figure, bool keepRegion);
    [[nodiscard]] const Figure& figure() const { return m_figure; }

    [[nodiscard]] Region region() const;
    [[nodiscard]] std::optional<Row> rowAt(QPointF pixel) const;
    /// Null where there is none.
    [[nodiscard]] const Box* boxAt(QPointF pixel) const;
    /// Of the result, the mark or the box under a pixel.
    [[nodiscard]] std::string tooltipAt(QPointF pixel) const;

protected:
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] const Mark* markAt(QPointF pixel, bool needsRow) const;
    void rebuild();
    void styleAxis(QCPAxis* axis);
    void labelAxes();
    void addSeries(const Series& series, bool inLegend);

    Figure m_figure;
    RampKey* m_rampKey;
};

}  // namespace hone
