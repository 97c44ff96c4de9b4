#include "views/plot/figure_canvas.h"

#include <set>

#include "views/common/theme.h"
#include "views/plot/axis_ticker.h"
#include "views/plot/shapes.h"

namespace hone {
namespace {

Scale scaleOf(const QCPAxis& axis) {
    return {axis.range().lower, axis.range().upper, axis.scaleType() == QCPAxis::stLogarithmic};
}

void setScale(QCPAxis& axis, const Scale& scale) {
    axis.setScaleType(scale.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setRange(scale.low, scale.high);
}

QCPScatterStyle dotStyle(Tone tone, QColor colour) {
    if (tone == Tone::Selected)
        return {QCPScatterStyle::ssCircle, QPen(colour, 1.6), Qt::NoBrush, 11};
    if (tone == Tone::Baseline) return {QCPScatterStyle::ssCross, QPen(colour, 2), Qt::NoBrush, 8};
    if (tone == Tone::Plain) colour.setAlphaF(0.6F);
    return {QCPScatterStyle::ssCircle, QPen(Qt::NoPen), colour, tone == Tone::Best ? 8.0 : 6.0};
}

/// The time that Qt takes to fill a wide, smooth path grows with the square of how often it crosses
/// a line of pixels. QCustomPlot's own cure, phFastPolylines, does not hold for exports.
class PiecewiseGraph : public QCPGraph {
public:
    using QCPGraph::QCPGraph;

protected:
    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& points) const override {
        // Dashes would start afresh with each piece.
        if (painter->pen().style() != Qt::SolidLine) return QCPGraph::drawLinePlot(painter, points);
        // Joints would show on a calm line, so only rising and falling ends a piece.
        constexpr double mostPixels = 2000;
        qsizetype first = 0;
        double travel = 0;
        for (qsizetype last = 1; last < points.size(); ++last) {
            travel += std::abs(points[last].y() - points[last - 1].y());
            if (travel < mostPixels && last + 1 < points.size()) continue;
            QCPGraph::drawLinePlot(painter, points.mid(first, last - first + 1));
            first = last;
            travel = 0;
        }
    }
};

}  // namespace

FigureCanvas::FigureCanvas() : m_rampKey(new RampKey(this)) {
    // Above the plot, where it covers no data.
    auto* legendRow = new QCPLayoutGrid;
    plotLayout()->insertRow(0);
    plotLayout()->addElement(0, 0, legendRow);
    plotLayout()->setRowStretchFactor(0, 0.001);
    plotLayout()->setRowSpacing(0);
    legendRow->addElement(0, 0, m_rampKey);
    m_rampKey->setLayer(legend->layer());
    legendRow->addElement(0, 1, legend);
    legendRow->setColumnStretchFactor(1, 0.001);
    legend->setFillOrder(QCPLegend::foColumnsFirst);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setIconSize(22, 14);
    legend->setIconTextPadding(3);
    legend->setMargins({0, 4, 14, 0});
    axisRect()->setMinimumMargins({8, 6, 16, 8});
    setAutoAddPlottableToLegend(false);
    connect(this, &QCustomPlot::beforeReplot, this, [this] {
        // The window may have moved to a screen with other pixels.
        setBufferDevicePixelRatio(devicePixelRatioF());
        labelAxes();
    });
    rebuild();
}

void FigureCanvas::setFigure(Figure figure, bool keepRegion) {
    m_figure = std::move(figure);
    if (!keepRegion) {
        setScale(*xAxis, m_figure.region.x);
        setScale(*yAxis, m_figure.region.y);
    }
    rebuild();
}

Region FigureCanvas::region() const {
    return {scaleOf(*xAxis), scaleOf(*yAxis)};
}

std::optional<Row> FigureCanvas::rowAt(QPointF pixel) const {
    if (const Mark* mark = markAt(pixel, true)) return mark->row;
    std::optional<Row> example;
    for (const Series& series : m_figure.series) {
        if (!series.density) continue;
        const auto cell =
            series.density->cellAt(xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y()));
        if (cell && series.density->counts[*cell] > 0) example = series.density->examples[*cell];
    }
    return example;
}

const Box* FigureCanvas::boxAt(QPointF pixel) const {
    if (!axisRect()->rect().contains(pixel.toPoint())) return nullptr;
    const Box* front = nullptr;
    for (const Series& series : m_figure.series) {
        for (const Box& box : series.boxes) {
            if (pixelsOf(box.area, *this).adjusted(-1, -1, 1, 1).contains(pixel)) front = &box;
        }
    }
    return front;
}

std::string FigureCanvas::tooltipAt(QPointF pixel) const {
    if (const std::optional<Row> row = rowAt(pixel)) return describeRow(m_figure.table, *row);
    if (const Mark* mark = markAt(pixel, false)) {
        for (const Series& series : m_figure.series) {
            for (std::size_t at = 0; at < series.tooltips.size(); ++at) {
                if (&series.marks[at] == mark) return series.tooltips[at];
            }
        }
        return formatQuantity(mark->y, m_figure.y.unit);
    }
    const Box* box = boxAt(pixel);
    return box != nullptr ? box->tooltip : "";
}

const Mark* FigureCanvas::markAt(QPointF pixel, bool needsRow) const {
    if (!axisRect()->rect().contains(pixel.toPoint())) return nullptr;
    const Mark* nearest = nullptr;
    double reach = 8;
    for (const Series& series : m_figure.series) {
        for (const Mark& mark : series.marks) {
            const double distance = QLineF(pixel, pixelOf(mark, *this)).length();
            if (distance <= reach && (mark.row || !needsRow)) {
                reach = distance;
                nearest = &mark;
            }
        }
    }
    return nearest;
}

void FigureCanvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) rebuild();
    QCustomPlot::changeEvent(event);
}

void FigureCanvas::rebuild() {
    setBackground(palette().base());
    styleAxis(xAxis);
    styleAxis(yAxis);
    legend->setFont(font());
    legend->setTextColor(palette().color(QPalette::Text));
    legend->setVisible(true);
    m_rampKey->setEnds(m_figure.ramp);

    legend->clearItems();
    clearPlottables();
    clearItems();
    std::set<std::string> named;
    for (const Series& series : m_figure.series) {
        addSeries(series, named.insert(series.name).second);
    }
    replot(rpQueuedReplot);
}

void FigureCanvas::styleAxis(QCPAxis* axis) {
    const QColor text = palette().color(QPalette::Text);
    const QColor base = palette().color(QPalette::Base);
    const QPen line(blend(base, text, 0.4F), 0);
    axis->setBasePen(line);
    axis->setTickPen(line);
    axis->setTickLength(0, 3);
    axis->setSubTicks(false);
    axis->setNumberFormat("g");
    axis->setTickLabelFont(font());
    axis->setTickLabelColor(palette().color(QPalette::PlaceholderText));
    axis->setLabelFont(font());
    axis->setLabelColor(text);
    axis->grid()->setPen(QPen(blend(base, text, 0.09F), 0));
    axis->grid()->setZeroLinePen(Qt::NoPen);
}

void FigureCanvas::labelAxes() {
    const QFontMetrics letters = fontMetrics();
    const int line = letters.height();
    const auto label = [](QCPAxis* axis, const Axis& meaning, int ticks) {
        const auto ticker =
            QSharedPointer<AxisTicker>::create(meaning, scaleOf(*axis), std::max(2, ticks));
        axis->setTicker(ticker);
        axis->setLabel(ticker->title());
        axis->setVisible(!meaning.hidden);
        axis->grid()->setVisible(!meaning.hidden && meaning.categories.empty());
    };
    // The layout is yet to be made, so this guesses the room that the other axis leaves.
    const int across = width() - (m_figure.y.hidden ? 2 : 5) * line;
    const int up = height() - 4 * line;

    int widest = m_figure.x.categories.empty() ? 6 * line : 0;
    for (const std::string& name : m_figure.x.categories) {
        widest = std::max(widest, letters.horizontalAdvance(QString::fromStdString(name)));
    }
    const int pitch = widest + line / 3;
    const int level = (across + pitch - 1) / pitch;
    const bool slanted = !m_figure.x.categories.empty() && widest > 2 * line &&
                         across < pitch * xAxis->range().size();
    // Slanted, long names would run off the side.
    const bool upright = slanted && widest > 7 * line;
    xAxis->setTickLabelRotation(upright ? -90 : slanted ? 30 : 0);
    label(xAxis, m_figure.x, slanted ? across / (upright ? line : 2 * line) : level);
    label(yAxis, m_figure.y, up / (m_figure.y.categories.empty() ? 3 * line : line - 2));
}

void FigureCanvas::addSeries(const Series& series, bool inLegend) {
    const QColor colour = colourOf(series.tone, palette());
    // The plot owns its items and graphs.
    new ShapesItem(this, series, colour);

    QVector<double> xs;
    QVector<double> ys;
    for (const Mark& mark : series.marks) {
        xs << mark.x;
        ys << mark.y;
    }
    auto* graph = new PiecewiseGraph(xAxis, yAxis);
    graph->setName(QString::fromStdString(series.name));
    graph->setData(xs, ys, std::ranges::is_sorted(xs));
    graph->setAdaptiveSampling(false);
    graph->setPen(QPen(colour, 2, series.tone == Tone::Baseline ? Qt::DashLine : Qt::SolidLine));
    switch (series.shape) {
    case Series::Shape::Dots:
        graph->setPen(Qt::NoPen);
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(dotStyle(series.tone, colour));
        break;
    case Series::Shape::Steps:
        graph->setLineStyle(QCPGraph::lsStepLeft);
        break;
    case Series::Shape::Line:
        break;
    case Series::Shape::Area:
        // Only the legend shows this.
        graph->setPen(Qt::NoPen);
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle({QCPScatterStyle::ssSquare, QPen(Qt::NoPen), colour, 10});
        break;
    }
    if (inLegend && !series.name.empty()) graph->addToLegend();
}

}  // namespace hone
