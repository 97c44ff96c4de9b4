#include "views/plot/shapes.h"

#include "views/common/theme.h"

namespace hone {
namespace {

/// Opacity goes with the logarithm of the count, and a lone result still shows.
QImage imageOf(const Density& density, QRgb rgb) {
    constexpr float faintest = 100;
    const float perLog = (255 - faintest) / std::log1p(std::ranges::max(density.counts));
    QImage image(density.columns, density.lines, QImage::Format_ARGB32_Premultiplied);
    for (int line = 0; line < density.lines; ++line) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(density.lines - 1 - line));
        for (int column = 0; column < density.columns; ++column) {
            const auto count = static_cast<float>(density.counts[line * density.columns + column]);
            const int alpha = count == 0 ? 0 : qRound(faintest + perLog * std::log(count));
            pixels[column] = qPremultiply(qRgba(qRed(rgb), qGreen(rgb), qBlue(rgb), alpha));
        }
    }
    return image;
}

}  // namespace

QPointF pixelOf(const Mark& mark, const QCustomPlot& plot) {
    return {plot.xAxis->coordToPixel(mark.x), plot.yAxis->coordToPixel(mark.y)};
}

QRectF pixelsOf(const Region& region, const QCustomPlot& plot) {
    return {pixelOf({region.x.low, region.y.high}, plot),
            pixelOf({region.x.high, region.y.low}, plot)};
}

ShapesItem::ShapesItem(QCustomPlot* plot, const Series& series, const QColor& colour)
    : QCPAbstractItem(plot), m_series(series), m_colour(colour) {
    if (series.density) m_density = imageOf(*series.density, colour.rgb());
}

void ShapesItem::draw(QCPPainter* painter) {
    if (m_series.density) {
        painter->drawImage(pixelsOf(m_series.density->region, *parentPlot()), m_density);
    }
    painter->setFont(parentPlot()->font());
    drawSegments(*painter);
    drawBoxes(*painter);
    drawLabels(*painter);
}

void ShapesItem::drawSegments(QCPPainter& painter) const {
    // A selection's outline gets a rim, since the box under it may have the same lightness.
    painter.setPen(QPen(parentPlot()->palette().base(), 4));
    for (const Segment& segment : m_series.segments) {
        if (m_series.tone != Tone::Selected || segment.opacity < 1) break;
        painter.drawLine(pixelOf(segment.from, *parentPlot()), pixelOf(segment.to, *parentPlot()));
    }
    for (const Segment& segment : m_series.segments) {
        QColor colour = m_colour;
        colour.setAlphaF(segment.opacity);
        // Faint segments come in thousands, and hairlines are much quicker to draw.
        painter.setPen(QPen(colour, segment.opacity < 1 ? 0 : 2));
        painter.drawLine(pixelOf(segment.from, *parentPlot()), pixelOf(segment.to, *parentPlot()));
    }
}

void ShapesItem::drawBoxes(QCPPainter& painter) const {
    const QRectF limits = clipRect().adjusted(-2, -2, 2, 2);
    painter.setAntialiasing(false);
    for (const Box& box : m_series.boxes) {
        QRectF area = pixelsOf(box.area, *parentPlot());
        // A gap parts neighbours, but no box shrinks to nothing.
        const auto trimmed = [](double size) { return size > 4 ? size - 1 : std::max(1.0, size); };
        area.setSize({trimmed(area.width()), trimmed(area.height())});
        area &= limits;
        const QColor colour = box.shade ? rampColour(*box.shade) : m_colour;
        painter.fillRect(area, colour);

        if (box.text.empty()) continue;
        const QString text = QString::fromStdString(box.text);
        const QSize needed = painter.fontMetrics().size(Qt::TextSingleLine, text);
        if (needed.width() + 2 > area.width() || needed.height() > area.height()) continue;
        painter.setPen(QColor(qGray(colour.rgb()) > 120 ? Qt::black : Qt::white));
        painter.drawText(area, Qt::AlignCenter, text);
    }
}

void ShapesItem::drawLabels(QCPPainter& painter) const {
    const QPalette& palette = parentPlot()->palette();
    QColor backing = palette.color(QPalette::Base);
    backing.setAlphaF(0.75F);
    painter.setPen(palette.color(QPalette::Text));
    QRectF previous;
    for (const Label& label : m_series.labels) {
        const QString text = QString::fromStdString(label.text);
        const QSizeF size = painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(2, -2);
        const QRectF area(pixelOf(label.at, *parentPlot()) + QPointF(3, -size.height() / 2), size);
        if (area.intersects(previous)) continue;
        previous = area;
        painter.fillRect(area, backing);
        painter.drawText(area, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void RampKey::setEnds(std::optional<std::pair<std::string, std::string>> ends) {
    m_ends = std::move(ends);
    setMinimumSize(0, parentPlot()->fontMetrics().height() + 4);
}

void RampKey::draw(QCPPainter* painter) {
    if (!m_ends) return;
    constexpr int gap = 6;
    constexpr int length = 110;
    painter->setFont(parentPlot()->font());
    painter->setPen(parentPlot()->palette().color(QPalette::Text));
    QRect room = rect().adjusted(0, 4, 0, 0);
    room.setLeft(parentPlot()->axisRect()->left());
    QRect used;
    painter->drawText(room, Qt::AlignVCenter, QString::fromStdString(m_ends->first), &used);

    const QRect bar(used.right() + gap, room.center().y() - 4, length, 10);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    for (const float shade : {0.0F, 0.5F, 1.0F}) ramp.setColorAt(shade, rampColour(shade));
    painter->fillRect(bar, ramp);
    room.setLeft(bar.right() + gap);
    painter->drawText(room, Qt::AlignVCenter, QString::fromStdString(m_ends->second));
}

}  // namespace hone
