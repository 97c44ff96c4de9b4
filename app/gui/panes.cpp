#include "app/gui/panes.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>

#include "core/analysis/distribution.h"
#include "core/analysis/importance.h"
#include "core/analysis/parallel_coordinates.h"
#include "core/analysis/samples.h"
#include "core/analysis/timeline.h"
#include "views/history/diff_view.h"
#include "views/history/history_view.h"
#include "views/plot/choice_views.h"
#include "views/plot/convergence_view.h"
#include "views/results/detail_view.h"
#include "views/results/failures_view.h"
#include "views/results/results_pane.h"

namespace hone {

Panes::Panes(QMainWindow& window, ShownRun& shown, QWidget* messages) : m_window(window) {
    const auto plot = [&](const char* name, const QString& title, FigureMaker maker) {
        return makeDock(name, new PlotView(shown, title, std::move(maker)));
    };
    m_plots << makeDock("convergence", new ConvergenceView(shown));
    m_plots << plot("distribution", tr("Distribution"), distributionFigure);
    m_plots << plot("importance", tr("Importance"), importanceFigure);
    m_plots << makeDock("effect", makeEffectView(shown));
    m_plots << makeDock("heatMap", makeHeatMapView(shown));
    m_plots << plot("parallel", tr("Parallel Axes"), parallelCoordinatesFigure);
    m_plots << makeDock("scatter", makeScatterView(shown));
    m_tables << makeDock("results", new ResultsPane(shown));
    m_tables << makeDock("failures", new FailuresView(shown));
    m_tables << plot("samples", tr("Samples"), currentSamplesFigure);
    m_tables << plot("timeline", tr("Timeline"), runTimelineFigure);
    m_tables << makeDock("history", new HistoryView(shown));
    m_texts << makeDock("messages", messages);
    m_texts << makeDock("changes", new DiffView(shown));
    m_texts << makeDock("details", new DetailView(shown));

    window.setDockNestingEnabled(true);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const QSettings settings;
    if (!window.restoreGeometry(settings.value("window/geometry").toByteArray())) {
        window.resize(QSize(1500, 920).boundedTo(window.screen()->availableSize()));
    }
    resetLayout();
    window.restoreState(settings.value("window/layout").toByteArray());

    // Details come forward on a selection, unless the user has closed them.
    QObject::connect(&shown, &ShownRun::selectionChanged, m_texts.back(), &QWidget::raise);
}

QList<QAction*> Panes::toggles() const {
    QList<QAction*> actions;
    for (const QDockWidget* dock : m_tables + m_plots + m_texts)
        actions << dock->toggleViewAction();
    return actions;
}

void Panes::raise(const QWidget* view) {
    view->parentWidget()->show();
    view->parentWidget()->raise();
}

void Panes::resetLayout() const {
    const auto place = [&](const QList<QDockWidget*>& docks, Qt::DockWidgetArea area) {
        for (QDockWidget* dock : docks) {
            dock->setFloating(false);
            m_window.addDockWidget(area, dock);
            if (dock != docks.front()) m_window.tabifyDockWidget(docks.front(), dock);
            dock->show();
        }
        docks.front()->raise();
    };
    place(m_plots, Qt::RightDockWidgetArea);
    place(m_tables, Qt::RightDockWidgetArea);
    place(m_texts, Qt::BottomDockWidgetArea);

    const int height = m_window.height();
    m_window.resizeDocks({m_plots.front()}, {m_window.width() * 54 / 100}, Qt::Horizontal);
    m_window.resizeDocks({m_plots.front(), m_tables.front(), m_texts.front()},
                         {height / 2, height * 2 / 5, height / 4}, Qt::Vertical);
}

void Panes::rememberLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", m_window.saveGeometry());
    settings.setValue("window/layout", m_window.saveState());
}

QDockWidget* Panes::makeDock(const char* name, QWidget* view) const {
    auto* dock = new QDockWidget(view->windowTitle(), &m_window);
    dock->setObjectName(name);
    dock->setWidget(view);
    return dock;
}

}  // namespace hone
