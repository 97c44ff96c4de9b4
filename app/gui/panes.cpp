#include "app/gui/panes.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>

#include "app/gui/layouts.h"
#include "core/analysis/distribution.h"
#include "core/analysis/importance.h"
#include "core/analysis/parallel_coordinates.h"
#include "core/analysis/samples.h"
#include "core/analysis/timeline.h"
#include "views/history/devices_view.h"
#include "views/history/diff_view.h"
#include "views/history/history_view.h"
#include "views/history/verdict_view.h"
#include "views/plot/choice_views.h"
#include "views/plot/convergence_view.h"
#include "views/power/power_view.h"
#include "views/profile/diagnosis_view.h"
#include "views/profile/hotspots_view.h"
#include "views/profile/instruction_view.h"
#include "views/profile/profile_plots.h"
#include "views/results/detail_view.h"
#include "views/results/failures_view.h"
#include "views/results/results_pane.h"

namespace hone {
namespace {

constexpr const char* geometrySetting = "window/geometry";
constexpr const char* layoutSetting = "window/chosenLayout";

QString settingOf(const Layout& layout) {
    return "layouts/" + layout.name;
}

/// The last of what takes keys in a pane, since toolbars come first.
QWidget* focusTargetIn(QWidget& pane) {
    QWidget* target = nullptr;
    for (QWidget* each : pane.findChildren<QWidget*>()) {
        const bool takesKeys = (each->focusPolicy() & Qt::StrongFocus) == Qt::StrongFocus;
        if (takesKeys && each->isEnabled() && each->isVisibleTo(&pane)) target = each;
    }
    return target;
}

}  // namespace

Panes::Panes(QMainWindow& window, ShownRun& shown, ShownProfile& profile, const Tools& tools)
    : m_window(window), m_choices(new QActionGroup(this)), m_layout(&readyLayouts().front()) {
    const auto plot = [&](const QString& title, FigureMaker maker) {
        return new PlotView(shown, title, std::move(maker));
    };
    add("results", Kind::Table, new ResultsPane(shown));
    add("failures", Kind::Table, new FailuresView(shown));
    add("history", Kind::Table, new HistoryView(shown));
    add("devices", Kind::Table, new DevicesView(shown));
    add("compiled", Kind::Table, tools.compiled);
    add("convergence", Kind::Plot, new ConvergenceView(shown));
    add("distribution", Kind::Plot, plot(tr("Distribution"), distributionFigure));
    add("importance", Kind::Plot, plot(tr("Importance"), importanceFigure));
    add("effect", Kind::Plot, makeEffectView(shown));
    add("heatMap", Kind::Plot, makeHeatMapView(shown));
    add("parallel", Kind::Plot, plot(tr("Parallel Axes"), parallelCoordinatesFigure));
    add("scatter", Kind::Plot, makeScatterView(shown));
    add("error", Kind::Plot, makeErrorView(shown));
    add("roofline", Kind::Plot, tools.roofline);
    add("samples", Kind::Plot, plot(tr("Samples"), currentSamplesFigure));
    add("timeline", Kind::Plot, plot(tr("Timeline"), runTimelineFigure));
    add("power", Kind::Plot, new PowerView(shown));
    add("trace", Kind::Plot, tools.trace);
    auto* diagnosis = new DiagnosisView(profile);
    connect(diagnosis, &DiagnosisView::lineChosen, this,
            [this] { turnTo("instructions", "Diagnose"); });
    add("diagnosis", Kind::Table, diagnosis);
    add("instructions", Kind::Table, new InstructionView(profile));
    add("hotspots", Kind::Table, new HotspotsView(profile));
    add("reasons", Kind::Plot, makeReasonsView(profile));
    add("classes", Kind::Plot, makeClassesView(profile));
    add("waves", Kind::Plot, makeWavesView(profile));
    add("details", Kind::Text, new DetailView(shown));
    add("changes", Kind::Text, new DiffView(shown));
    add("verdict", Kind::Text, new VerdictView(shown));
    add("jobs", Kind::Text, tools.jobs);
    add("messages", Kind::Text, tools.messages);

    window.setDockNestingEnabled(true);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const QSettings settings;
    if (!window.restoreGeometry(settings.value(geometrySetting).toByteArray())) {
        window.resize(QSize(1500, 920).boundedTo(window.screen()->availableSize()));
    }
    for (const Layout& layout : readyLayouts()) {
        QAction* choice = m_choices->addAction(layout.name);
        choice->setCheckable(true);
        choice->setShortcut(QString("Ctrl+%1").arg(m_choices->actions().size()));
        choice->setToolTip(
            tr("The %1 layout (%2)").arg(layout.name, choice->shortcut().toString()));
        if (settings.value(layoutSetting) == layout.name) m_layout = &layout;
        choice->setChecked(m_layout == &layout);
        connect(choice, &QAction::triggered, this, [this, &layout] { choose(layout); });
    }
    m_choices->setEnabled(false);

    connect(&profile, &ShownProfile::changed, this, [this, &profile] {
        if (profile.study() && !profile.study()->profile().waves.traced.empty()) raise("waves");
    });
    // Details come forward when the user selects in a view, unless they would cover its samples.
    connect(&shown, &ShownRun::selectionChanged, this, [this] {
        const bool fromView = std::ranges::any_of(m_panes, [](const Pane& pane) {
            return pane.kind != Kind::Text && pane.dock->isAncestorOf(QApplication::focusWidget());
        });
        if (fromView && paneNamed("samples").dock->visibleRegion().isEmpty())
            paneNamed("details").dock->raise();
    });
}

QList<QAction*> Panes::toggles() const {
    QList<QAction*> actions;
    for (const Pane& pane : m_panes) actions << pane.dock->toggleViewAction();
    return actions;
}

QList<QAction*> Panes::layoutChoices() const {
    return m_choices->actions();
}

void Panes::reveal(const QWidget* view) {
    view->parentWidget()->show();
    view->parentWidget()->raise();
}

void Panes::setInSight(bool inSight) {
    if (inSight == m_inSight) return;
    remember();
    m_inSight = inSight;
    m_choices->setEnabled(inSight);
    if (inSight) return restore();
    for (const Pane& pane : m_panes) pane.dock->hide();
    m_window.centralWidget()->show();
}

void Panes::showEditor() {
    if (!m_layout->showsEditor) m_choices->actions().front()->trigger();
}

void Panes::turnTo(const QString& pane, const QString& layout) {
    for (QAction* choice : m_choices->actions()) {
        if (choice->text() == layout && paneNamed(pane).dock->isHidden()) choice->trigger();
    }
    reveal(paneNamed(pane).dock->widget());
}

void Panes::raise(const QString& pane) const {
    paneNamed(pane).dock->raise();
}

void Panes::focusNext() const {
    QList<QWidget*> places{m_window.centralWidget()};
    for (const Pane& pane : m_panes) places << pane.dock;
    const auto holder = std::ranges::find_if(places, [](const QWidget* place) {
        return place->isAncestorOf(QApplication::focusWidget());
    });
    if (holder != places.end()) std::rotate(places.begin(), holder + 1, places.end());
    for (QWidget* place : places) {
        if (place->isHidden()) continue;
        if (QWidget* target = focusTargetIn(*place)) {
            place->raise();
            place->activateWindow();
            return target->setFocus(Qt::TabFocusReason);
        }
    }
}

void Panes::resetLayout() {
    if (m_inSight) arrange();
}

void Panes::remember() const {
    QSettings settings;
    settings.setValue(geometrySetting, m_window.saveGeometry());
    if (!m_inSight) return;
    settings.setValue(layoutSetting, m_layout->name);
    settings.setValue(settingOf(*m_layout), m_window.saveState());
}

void Panes::add(const char* name, Kind kind, QWidget* view) {
    auto* dock = new QDockWidget(view->windowTitle(), &m_window);
    dock->setObjectName(name);
    dock->setWidget(view);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, dock);
    dock->hide();
    connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    m_panes.push_back({dock, kind});
}

const Panes::Pane& Panes::paneNamed(const QString& name) const {
    return *std::ranges::find(m_panes, name,
                              [](const Pane& pane) { return pane.dock->objectName(); });
}

void Panes::choose(const Layout& layout) {
    remember();
    m_layout = &layout;
    restore();
}

void Panes::restore() {
    m_window.centralWidget()->setVisible(m_layout->showsEditor);
    if (!m_window.restoreState(QSettings().value(settingOf(*m_layout)).toByteArray())) arrange();
}

void Panes::arrange() {
    for (const Pane& pane : m_panes) {
        pane.dock->setFloating(false);
        m_window.removeDockWidget(pane.dock);
    }
    const auto frontOf = [this](const PaneGroup& group) {
        return paneNamed(group.panes.front()).dock;
    };
    // Splitting a place that already has tabs would only add a tab.
    QDockWidget* previous = nullptr;
    for (const PaneGroup& group : m_layout->groups) {
        m_window.addDockWidget(group.area, frontOf(group));
        frontOf(group)->show();
        if (group.beside) m_window.splitDockWidget(previous, frontOf(group), Qt::Horizontal);
        previous = frontOf(group);
    }
    std::map<Kind, QDockWidget*> homes;
    for (const PaneGroup& group : m_layout->groups) {
        homes.try_emplace(paneNamed(group.panes.front()).kind, frontOf(group));
        for (const QString& name : group.panes.mid(1)) {
            m_window.tabifyDockWidget(frontOf(group), paneNamed(name).dock);
            paneNamed(name).dock->show();
        }
    }
    for (const Pane& pane : m_panes) {
        if (!pane.dock->isHidden()) continue;
        const auto home = homes.try_emplace(pane.kind, frontOf(m_layout->groups.front())).first;
        m_window.tabifyDockWidget(home->second, pane.dock);
    }
    for (const PaneGroup& group : m_layout->groups) {
        frontOf(group)->raise();
        if (group.width > 0) {
            m_window.resizeDocks({frontOf(group)}, {m_window.width() * group.width / 100},
                                 Qt::Horizontal);
        }
        if (group.height > 0) {
            m_window.resizeDocks({frontOf(group)}, {m_window.height() * group.height / 100},
                                 Qt::Vertical);
        }
    }
}

}  // namespace hone
