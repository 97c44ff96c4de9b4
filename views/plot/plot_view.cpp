#include "views/plot/plot_view.h"

#include <QLabel>
#include <QStackedLayout>
#include <QToolBar>

#include "core/base/text.h"
#include "views/common/empty_state.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/plot/interactive_canvas.h"
#include "views/plot/plot_export.h"

namespace hone {

PlotView::PlotView(ShownRun& shown, const QString& title, FigureMaker maker)
    : m_shown(shown),
      m_maker(std::move(maker)),
      m_bar(new QToolBar),
      m_pages(new QStackedLayout),
      m_emptyText(makeEmptyState()),
      m_canvas(new InteractiveCanvas({
          .moved =
              [this] {
                  m_zoomed = true;
                  refresh();
              },
          .resized = [this] { refresh(); },
          .showAll = [this] { showAll(); },
          .picked = [this](std::optional<Row> row, bool toggle) { pick(row, toggle); },
          .brushed = [this](const Region& region) { brush(region); },
      })),
      m_whenSeen(*this, [this] { makeFigure(); }),
      m_figureJob(shown.reporter()),
      m_brushJob(shown.reporter()),
      m_exportJob(shown.reporter()) {
    setWindowTitle(title);
    m_canvas->setAccessibleName(tr("%1 plot").arg(title));
    m_canvas->setMinimumSize(260, 140);

    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_endOfOptions = m_bar->addWidget(spacer);
    m_showAll = m_bar->addAction(tr("Show All"), this, &PlotView::showAll);
    m_showAll->setToolTip(
        tr("Undo panning and zooming (Home).\n"
           "Drag to pan, scroll to zoom, and drag with Shift to select."));
    m_export = m_bar->addAction(tr("Export…"), this, &PlotView::chooseExportFile);
    m_export->setToolTip(tr("Save this plot as PNG, SVG, PDF or CSV"));

    m_pages->addWidget(m_emptyText);
    m_pages->addWidget(m_canvas);

    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(m_bar);
    layout->addLayout(m_pages, 1);

    connect(&shown, &ShownRun::runChanged, this, [this] {
        // The old marks stand for rows of another table.
        m_brushJob.cancel();
        display({});
        showAll();
    });
    connect(&shown, &ShownRun::resultsChanged, this, &PlotView::refresh);
    connect(&shown, &ShownRun::selectionChanged, this, &PlotView::refresh);
    display({});
    refresh();
}

const Figure& PlotView::figure() const {
    return m_canvas->figure();
}

void PlotView::exportTo(const std::filesystem::path& file) {
    Viewport everything = viewport();
    everything.exact = true;
    m_exportJob.start(plotWriter(file, std::array<FigureCanvas*, 1>{m_canvas},
                                 [maker = m_maker, results = m_shown.data(), everything] {
                                     return toCsv(maker(results, everything));
                                 }),
                      [this] { emit exported(); });
}

void PlotView::setMaker(FigureMaker maker) {
    m_maker = std::move(maker);
    showAll();
}

void PlotView::addOption(const QString& label, QWidget* control) {
    QLabel* caption = makePlainLabel(label);
    caption->setContentsMargins(6, 0, 6, 0);
    caption->setBuddy(control);
    control->setAccessibleName(label);
    m_bar->insertWidget(m_endOfOptions, caption);
    m_bar->insertWidget(m_endOfOptions, control);
}

void PlotView::addCommand(QAction* action) {
    m_bar->insertAction(m_endOfOptions, action);
}

Viewport PlotView::viewport() const {
    return {m_canvas->width(), m_canvas->height(),
            m_zoomed ? std::optional(m_canvas->region()) : std::nullopt};
}

void PlotView::refresh() {
    m_showAll->setEnabled(m_zoomed);
    m_whenSeen.request();
}

void PlotView::makeFigure() {
    if (!m_maker) return;
    m_figureJob.start(
        [maker = m_maker, results = m_shown.data(), area = viewport()] {
            Figure figure = maker(results, area);
            nameBaseline(figure, results);
            return figure;
        },
        [this](Figure figure) { display(std::move(figure)); });
}

void PlotView::showAll() {
    m_zoomed = false;
    m_figureJob.cancel();
    refresh();
}

void PlotView::display(Figure figure) {
    const bool empty = figure.series.empty();
    m_emptyText->setText(QString::fromStdString(figure.emptyText));
    m_export->setEnabled(!empty);
    m_canvas->setFigure(std::move(figure), m_zoomed);
    m_pages->setCurrentWidget(empty ? static_cast<QWidget*>(m_emptyText) : m_canvas);
    emit figureChanged();
}

void PlotView::pick(std::optional<Row> row, bool toggle) {
    if (row) {
        m_shown.select(toggle ? m_shown.data().selection.toggled(*row) : RowSet{*row}, row);
    } else if (!toggle) {
        m_shown.select({}, std::nullopt);
    }
}

void PlotView::brush(const Region& region) {
    if (!figure().brush) return;
    m_brushJob.start([find = figure().brush, region] { return find(region); },
                     [this](RowSet rows) { m_shown.select(std::move(rows), std::nullopt); });
}

void PlotView::chooseExportFile() {
    choosePlotFile(this, std::bind_front(&PlotView::exportTo, this));
}

}  // namespace hone
