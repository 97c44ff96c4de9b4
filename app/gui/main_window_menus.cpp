#include <QApplication>
#include <QMenuBar>

#include "app/gui/import_job.h"
#include "app/gui/main_window.h"
#include "app/gui/panes.h"
#include "app/gui/recent_files.h"
#include "app/gui/theme_setting.h"
#include "views/common/file_choice.h"
#include "views/common/plain_text.h"
#include "views/editor/editor_tabs.h"

namespace hone {

QList<QAction*> MainWindow::buildFileMenu() {
    const auto choose = [this](auto use, const QString& title, const QStringList& filters) {
        chooseFileToOpen(this, title, filters, {}, std::bind_front(use, this));
    };
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    QAction* create =
        menu->addAction(tr("&New Project from a Kernel…"), QKeySequence::New, this, [choose] {
            choose(&MainWindow::startFromKernel, tr("Choose a Kernel"),
                   {tr("Kernels (*.cu *.cuh *.cl *.hip *.kernel)"), tr("All files (*)")});
        });
    QAction* openFile = menu->addAction(tr("&Open…"), QKeySequence::Open, this, [choose] {
        choose(&MainWindow::open, tr("Open"),
               {tr("Projects, results and traces (*.toml *.json *.db *.csv *.gz *.sqlite)"),
                tr("All files (*)")});
    });
    menu->addAction(tr("Open a Trace &Folder…"), this, [this] {
        chooseFolder(this, tr("Open a Trace Folder"), std::bind_front(&MainWindow::open, this));
    });
    QAction* imported =
        menu->addAction(tr("Open &Imported Traces"), this, [this] { open(ownTraceDatabase()); });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent, imported] {
        std::error_code ignored;
        imported->setEnabled(exists(ownTraceDatabase(), ignored));
        recent->clear();
        for (const QString& file : recentFiles()) {
            recent->addAction(asTitle(file), this, [this, file] { open(file.toStdString()); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    QAction* saveAll = menu->addAction(tr("&Save"), QKeySequence::Save, this, &MainWindow::save);
    saveAll->setEnabled(false);
    connect(m_editors, &EditorTabs::modifiedChanged, saveAll, &QAction::setEnabled);
    menu->addAction(tr("&Close"), Qt::CTRL | Qt::Key_W, this, &MainWindow::closeProject);
    menu->addSeparator();
    addSharingActions(*menu);
    menu->addSeparator();
    addExchangeActions(*menu);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    return {create, openFile};
}

QAction* MainWindow::makeSuiteAction() {
    auto* action = new QAction(tr("&Benchmark Suite"), this);
    action->setShortcut(Qt::CTRL | Qt::Key_8);
    connect(action, &QAction::triggered, this, &MainWindow::showSuite);
    return action;
}

void MainWindow::buildViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(m_panes->layoutChoices());
    menu->addAction(tr("&Reset This Layout"), m_panes.get(), &Panes::resetLayout);
    menu->addSeparator();
    menu->addMenu(tr("&Panes"))->addActions(m_panes->toggles());
    menu->addAction(tr("&Next Pane"), Qt::Key_F7, m_panes.get(), &Panes::focusNext);
    menu->addSeparator();
    QAction* dark = menu->addAction(tr("&Dark Theme"), this,
                                    [](bool on) { chooseTheme(on ? Theme::Dark : Theme::Light); });
    dark->setCheckable(true);
    dark->setChecked(themeOf(QApplication::palette()) == Theme::Dark);
}

}  // namespace hone
