#include "views/timeline/trace_timeline_view.h"

#include <QLabel>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedLayout>
#include <QToolBar>
#include <QVBoxLayout>

#include "core/base/text.h"
#include "core/trace/timeline/run_timeline.h"
#include "core/trace/timeline/timeline_export.h"
#include "core/trace/timeline/timeline_figure.h"
#include "core/trace/timeline/timeline_store.h"
#include "views/common/empty_state.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/plot/interactive_canvas.h"
#include "views/plot/plot_export.h"
#include "views/timeline/breakdown_view.h"

namespace hone {

TraceTimelineView::TraceTimelineView()
    : m_alive(std::make_shared<std::atomic<bool>>(true)),
      m_totals(makePlainLabel()),
      m_emptyText(makeEmptyState()),
      m_pages(new QStackedLayout),
      m_rows(new QScrollBar),
      m_canvas(new InteractiveCanvas({
          .moved = [this] { followCanvas(); },
          .resized = [this] { refresh(); },
          .showAll = [this] { showAll(); },
          .picked = [this](std::optional<Row>, bool) { m_breakdown->clearSelection(); },
          .brushed =
              [this](const Region& region) {
                  // A click on an event, or a drag with Shift, zooms to it.
                  const double margin = (region.x.high - region.x.low) / 10;
                  m_canvas->xAxis->setRange(region.x.low - margin, region.x.high + margin);
                  followCanvas();
              },
          .followsPromptly = true,
      })),
      m_breakdown(new BreakdownView([this](const QString& text) { emit failed(text); })),
      m_whenSeen(*this, [this] { startLoading(); }),
      m_loadJob([this](const QString& text) { showText(text); }),
      m_figureJob([this](const QString& text) { showText(text); }),
      m_exportJob([this](const QString& text) { emit failed(text); }) {
    setWindowTitle(tr("Trace"));
    m_canvas->setAccessibleName(tr("Trace plot"));
    m_canvas->setMinimumSize(260, 140);
    m_rows->setAccessibleName(tr("Lanes"));
    m_totals->setContentsMargins(6, 0, 6, 0);
    m_totals->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* bar = new QToolBar;
    m_showAll = bar->addAction(tr("Show All"), this, &TraceTimelineView::showAll);
    m_showAll->setToolTip(
        tr("Undo panning and zooming (Home).\n"
           "Drag to pan, scroll to zoom, and click an event or drag with Shift to zoom to it."));
    const auto addExport = [&](const QString& text, const QString& title,
                               const QStringList& filters) {
        m_exports << bar->addAction(text, this, [this, title, filters] {
            chooseFileToSave(this, title, filters,
                             [this](const std::filesystem::path& file) { exportTo(file); });
        });
        m_exports.back()->setToolTip(title);
    };
    addExport(
        tr("Export Timeline…"), tr("Export the timeline for Perfetto, or as a picture"),
        {tr("Perfetto (*.json)"), tr("Image (*.png)"), tr("Drawing (*.svg)"), tr("Page (*.pdf)")});
    addExport(tr("Export Breakdown…"), tr("Export the breakdown as CSV"), {tr("Data (*.csv)")});

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_totals, 1);
    heading->addWidget(bar);
    auto* lanes = new QWidget;
    auto* beside = new QHBoxLayout(lanes);
    beside->setContentsMargins({});
    beside->setSpacing(0);
    beside->addWidget(m_canvas, 1);
    beside->addWidget(m_rows);
    auto* both = new QSplitter(Qt::Vertical);
    both->addWidget(lanes);
    both->addWidget(m_breakdown);
    both->setSizes({2000, 1000});
    m_pages->addWidget(m_emptyText);
    m_pages->addWidget(both);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addLayout(heading);
    layout->addLayout(m_pages, 1);

    connect(m_rows, &QScrollBar::valueChanged, this, &TraceTimelineView::refresh);
    connect(m_breakdown, &BreakdownView::nameChosen, this, &TraceTimelineView::refresh);
    showNothing();
}

TraceTimelineView::~TraceTimelineView() {
    *m_alive = false;
}

void TraceTimelineView::showImport(const std::filesystem::path& database, std::int64_t timeline) {
    load(database.string() + " timeline " + std::to_string(timeline),
         [=] { return openTimeline(database, timeline); });
}

void TraceTimelineView::showRun(const std::filesystem::path& database, const Run& run) {
    load(database.string() + " run " + run.uuid, [=] { return timelineOfRun(database, run); });
}

void TraceTimelineView::showNothing() {
    m_identity.clear();
    m_loader = nullptr;
    m_loadJob.cancel();
    m_figureJob.cancel();
    m_timeline.reset();
    m_zoomed = false;
    m_rows->setRange(0, 0);
    m_totals->clear();
    m_totals->setToolTip({});
    m_breakdown->showLines(nullptr);
    m_canvas->setFigure({}, false);
    showText(tr("The kernels, copies and power of a run or an imported trace appear here."));
}

const Figure& TraceTimelineView::figure() const {
    return m_canvas->figure();
}

void TraceTimelineView::load(const std::string& identity, Loader loader) {
    if (identity != m_identity) {
        showNothing();
        showText(tr("Loading…"));
    }
    m_identity = identity;
    m_loader = std::move(loader);
    m_whenSeen.request();
}

void TraceTimelineView::startLoading() {
    if (!m_loader) return;
    using Loaded = std::pair<std::shared_ptr<const Timeline>, BreakdownView::Lines>;
    m_loadJob.start(
        [loader = m_loader] {
            const std::shared_ptr<const Timeline> timeline = loader();
            return Loaded(timeline,
                          std::make_shared<std::vector<BreakdownLine>>(timeline->breakdown()));
        },
        [this](Loaded loaded) {
            m_timeline = std::move(loaded.first);
            m_breakdown->showLines(std::move(loaded.second));
            const TimelineSummary& summary = m_timeline->summary();
            std::vector<std::string> lines = summary.notes;
            lines.insert(lines.begin(), describeTotals(summary));
            m_totals->setText(QString::fromStdString(join(lines, "; ")));
            m_totals->setToolTip(asTooltip(QString::fromStdString(join(lines, "\n"))));
            refresh();
        });
}

void TraceTimelineView::followCanvas() {
    if (!m_timeline) return;
    // The rows keep their height, so a move up or down scrolls them.
    const Scale& fixed = figure().region.y;
    const QCPRange moved = m_canvas->yAxis->range();
    if (qFuzzyCompare(moved.size(), fixed.high - fixed.low))
        m_rowsDragged += fixed.high - moved.upper;
    m_canvas->yAxis->setRange(fixed.low, fixed.high);
    const int rows = static_cast<int>(m_rowsDragged);
    m_rowsDragged -= rows;

    constexpr double shortestMilliseconds = 20e-6;
    const Scale whole = wholeTime(*m_timeline);
    QCPAxis& time = *m_canvas->xAxis;
    const double shortest = std::max(shortestMilliseconds, whole.high * 1e-12);
    if (time.range().size() < shortest)
        time.setRange(time.range().center(), shortest, Qt::AlignCenter);
    m_zoomed = time.range().size() < (whole.high - whole.low) * (1 - 1e-9);
    time.setRange(time.range().bounded(whole.low, whole.high));

    const QSignalBlocker refreshOnce(m_rows);
    m_rows->setValue(m_rows->value() + rows);
    refresh();
}

void TraceTimelineView::showAll() {
    m_zoomed = false;
    m_figureJob.cancel();
    refresh();
}

void TraceTimelineView::refresh() {
    if (!m_timeline) return;
    m_showAll->setEnabled(m_zoomed);
    const Viewport viewport{m_canvas->width(), m_canvas->height(),
                            m_zoomed ? std::optional(m_canvas->region()) : std::nullopt};
    const TimelineLook look{fontMetrics().height() + 5, m_rows->value(), m_breakdown->chosenName()};
    m_figureJob.start(
        [timeline = m_timeline, viewport, look] {
            return std::pair(traceFigure(*timeline, viewport, look),
                             lastFirstRow(*timeline, viewport, look));
        },
        [this](std::pair<Figure, int> made) { display(std::move(made.first), made.second); });
}

void TraceTimelineView::display(Figure figure, int lastFirstRow) {
    if (figure.series.empty()) return showText(QString::fromStdString(figure.emptyText));
    m_canvas->yAxis->setRange(figure.region.y.low, figure.region.y.high);
    m_rows->setPageStep(static_cast<int>(figure.y.categories.size()));
    m_canvas->setFigure(std::move(figure), m_zoomed);
    m_rows->setRange(0, lastFirstRow);
    m_rows->setEnabled(lastFirstRow > 0);
    for (QAction* action : m_exports) action->setEnabled(true);
    m_pages->setCurrentIndex(1);
    emit figureChanged();
}

void TraceTimelineView::showText(const QString& text) {
    m_emptyText->setText(text);
    m_pages->setCurrentWidget(m_emptyText);
    m_showAll->setEnabled(false);
    for (QAction* action : m_exports) action->setEnabled(false);
}

void TraceTimelineView::exportTo(const std::filesystem::path& file) {
    if (!m_timeline) return;
    const std::string extension = lowerCase(file.extension().string());
    std::function<void()> write;
    if (extension == ".json") {
        write = [file, timeline = m_timeline, alive = m_alive] {
            exportPerfetto(*timeline, file, [&](double) { return alive->load(); });
        };
    } else {
        write = plotWriter(file, std::array<FigureCanvas*, 1>{m_canvas},
                           [timeline = m_timeline] { return breakdownCsv(timeline->breakdown()); });
    }
    m_exportJob.start(write, [this] { emit exported(); });
}

}  // namespace hone
