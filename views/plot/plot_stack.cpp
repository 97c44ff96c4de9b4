#include "views/plot/plot_stack.h"

#include <QLabel>
#include <QScopedValueRollback>
#include <QToolBar>

#include "views/common/empty_state.h"
#include "views/common/flush_column.h"
#include "views/plot/interactive_canvas.h"
#include "views/plot/plot_export.h"
#include "views/plot/shapes.h"
#include "views/plot/stacking.h"

namespace hone {
namespace {

double lengthOf(const Scale& scale) {
    return scale.high - scale.low;
}

/// Moved, and if need be shrunk, to lie within `whole`.
Scale keptWithin(const Scale& part, const Scale& whole) {
    const double length = std::clamp(lengthOf(part), 1.0, std::max(1.0, lengthOf(whole)));
    const double low = std::max(whole.low, std::min(part.low, whole.high - length));
    return {low, low + length};
}

}  // namespace

/// Knows where the button came up, which the intents don't say.
class PlotStack::Canvas : public InteractiveCanvas {
public:
    using InteractiveCanvas::InteractiveCanvas;

    /// Set only while its intent is carried out.
    const QMouseEvent* release = nullptr;

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        const QScopedValueRollback<const QMouseEvent*> releasing(release, event);
        InteractiveCanvas::mouseReleaseEvent(event);
    }
};

PlotStack::PlotStack(const QString& title, const std::function<void(const QString&)>& failed)
    : m_emptyText(makeEmptyState()),
      m_plots(new QWidget),
      m_column(makeFlushColumn(m_plots)),
      m_whenSeen(*this,
                 [this] {
                     if (!m_maker) return;
                     m_making.start([maker = m_maker, area = viewport()] { return maker(area); },
                                    std::bind_front(&PlotStack::display, this));
                 }),
      m_making(failed),
      m_exporting(failed) {
    setWindowTitle(title);
    auto* bar = new QToolBar;
    bar->setLayoutDirection(Qt::RightToLeft);
    m_export = bar->addAction(tr("Export…"), this, [this] {
        choosePlotFile(this, std::bind_front(&PlotStack::exportTo, this));
    });
    m_export->setToolTip(tr("Save what is in view as PNG, SVG, PDF or CSV"));
    m_showAll = bar->addAction(tr("Show All"), this, &PlotStack::showAll);
    m_showAll->setToolTip(
        tr("Undo panning and zooming (Home).\n"
           "Drag to pan. Scroll, or drag with Shift, to zoom time; scroll over the lanes' names to "
           "zoom them."));
    for (QAction* action : bar->actions())
        bar->widgetForAction(action)->setLayoutDirection(layoutDirection());

    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(bar);
    layout->addWidget(m_emptyText, 1);
    layout->addWidget(m_plots, 1);
    display({{}});
}

void PlotStack::setMaker(Maker maker) {
    m_maker = std::move(maker);
    refresh();
}

void PlotStack::showAll() {
    m_zoom.reset();
    m_making.cancel();
    refresh();
}

const Figure& PlotStack::figure(std::size_t plot) const {
    return m_canvases.at(plot)->figure();
}

QWidget& PlotStack::canvas(std::size_t plot) const {
    return *m_canvases.at(plot);
}

QPoint PlotStack::pixelAt(std::size_t plot, double x, double y) const {
    return pixelOf({x, y}, *m_canvases.at(plot)).toPoint();
}

void PlotStack::exportTo(const std::filesystem::path& file) {
    std::vector<FigureCanvas*> shown(m_canvases.begin(), m_canvases.end());
    shown.resize(m_shownCount);
    Viewport everything = viewport();
    everything.exact = true;
    m_exporting.start(
        plotWriter(file, shown,
                   [everything, maker = m_maker] { return toCsv(maker(everything).front()); }),
        [this] { emit exported(); });
}

Viewport PlotStack::viewport() const {
    return {std::max(1, width()), height(), m_zoom};
}

void PlotStack::refresh() {
    m_showAll->setEnabled(m_zoom.has_value());
    m_whenSeen.request();
}

void PlotStack::display(std::vector<Figure> figures) {
    m_shownCount = figures.front().series.empty() ? 0 : figures.size();
    m_emptyText->setText(QString::fromStdString(figures.front().emptyText));
    m_emptyText->setVisible(m_shownCount == 0);
    m_plots->setVisible(m_shownCount > 0);
    m_export->setEnabled(m_shownCount > 0);
    while (m_canvases.size() < m_shownCount) addCanvas();

    std::vector<FigureCanvas*> shown(m_canvases.begin(), m_canvases.end());
    shown.resize(m_shownCount);
    const std::vector<int> heights = stackFigures(shown, std::move(figures));
    for (std::size_t plot = 0; plot < m_canvases.size(); ++plot) {
        Canvas& canvas = *m_canvases[plot];
        canvas.setVisible(plot < m_shownCount);
        if (plot >= m_shownCount) continue;
        m_column->setStretch(static_cast<int>(plot), heights[plot]);
        canvas.setMinimumSize(260, (plot + 1 == m_shownCount ? 7 : 4) * fontMetrics().height());
    }
    applyZoom();
}

void PlotStack::addCanvas() {
    const std::size_t plot = m_canvases.size();
    const auto click = [this, plot] {
        const Canvas& canvas = *m_canvases[plot];
        if (canvas.release == nullptr) return emit escaped();
        const QPointF pixel = canvas.release->position();
        emit clicked(plot, canvas.xAxis->pixelToCoord(pixel.x()),
                     canvas.yAxis->pixelToCoord(pixel.y()));
    };
    auto* canvas = new Canvas({
        .moved = [this, plot] { follow(plot); },
        .resized = [this] { refresh(); },
        .showAll = [this] { showAll(); },
        .picked = [click](std::optional<Row> /*row*/, bool /*toggle*/) { click(); },
        .brushed =
            [this, plot, click](const Region& region) {
                if (!m_canvases[plot]->release->modifiers().testFlag(Qt::ShiftModifier))
                    return click();
                zoomTo({region.x, m_canvases.front()->region().y});
            },
    });
    canvas->setAccessibleName(tr("%1 plot %2").arg(windowTitle()).arg(plot + 1));
    m_column->addWidget(m_canvases.emplace_back(canvas));
}

void PlotStack::follow(std::size_t plot) {
    const Region before = m_zoom.value_or(figure(0).region);
    const Region now = m_canvases[plot]->region();
    const bool zoomedTime = std::abs(lengthOf(now.x) / lengthOf(before.x) - 1) > 1e-3;
    zoomTo({now.x, plot > 0 || zoomedTime ? before.y : now.y});
}

void PlotStack::zoomTo(const Region& region) {
    if (lengthOf(region.x) <= 0) return;
    m_zoom = {region.x, keptWithin(region.y, figure(0).region.y)};
    applyZoom();
    refresh();
}

void PlotStack::applyZoom() {
    for (std::size_t plot = 0; m_zoom && plot < m_shownCount; ++plot) {
        Canvas& canvas = *m_canvases[plot];
        const bool hasLanes = plot == 0 && !figure(0).y.categories.empty();
        const Scale& y = hasLanes ? m_zoom->y : figure(plot).region.y;
        canvas.xAxis->setRange(m_zoom->x.low, m_zoom->x.high);
        canvas.yAxis->setRange(y.low, y.high);
        canvas.replot(QCustomPlot::rpQueuedReplot);
    }
}

}  // namespace hone
