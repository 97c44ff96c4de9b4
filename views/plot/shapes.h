#pragma once

#include <qcustomplot.h>

#include "core/analysis/figure.h"

namespace hone {

QPointF pixelOf(const Mark& mark, const QCustomPlot& plot);
QRectF pixelsOf(const Region& region, const QCustomPlot& plot);

/// Draws all of a series but its marks. Its density is an image that is pinned to the axes, and so
/// follows them until the next figure comes.
class ShapesItem : public QCPAbstractItem {
public:
    /// `series` must outlive the item.
    ShapesItem(QCustomPlot* plot, const Series& series, const QColor& colour);

    double selectTest(const QPointF& /*pixel*/, bool /*onlySelectable*/,
                      QVariant* /*details*/) const override {
        return -1;
    }

protected:
    void draw(QCPPainter* painter) override;

private:
    void drawSegments(QCPPainter& painter) const;
    void drawBoxes(QCPPainter& painter) const;
    void drawLabels(QCPPainter& painter) const;

    const Series& m_series;
    QColor m_colour;
    QImage m_density;
};

/// The colour ramp with what its ends mean; blank for a figure without one.
class RampKey : public QCPLayoutElement {
public:
    using QCPLayoutElement::QCPLayoutElement;

    void setEnds(std::optional<std::pair<std::string, std::string>> ends);

protected:
    void draw(QCPPainter* painter) override;

private:
    std::optional<std::pair<std::string, std::string>> m_ends;
};

}  // namespace hone
