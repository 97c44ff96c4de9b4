#pragma once

#include <QWidget>

#include "core/analysis/figure.h"
#include "views/common/background_job.h"
#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

class QLabel;
class QStackedLayout;
class QToolBar;

namespace hone {

class InteractiveCanvas;

/// The base of every plot of results. Given a FigureMaker, it keeps the figure up to date off the
/// GUI thread while it is visible, and adds tooltips, zoom, selection, an empty state and export.
class PlotView : public QWidget {
    Q_OBJECT

public:
    /// A plot with options sets its maker later.
    PlotView(ShownRun& shown, const QString& title, FigureMaker maker = {});

    [[nodiscard]] const Figure& figure() const;
    /// Writes PNG, PDF or CSV, by the extension. A failure goes to ShownRun::failed.
    void exportTo(const std::filesystem::path& file);
    /// Also shows the whole figure again, since its axes may now mean something else.
    void setMaker(FigureMaker maker);
    /// Puts a control above the plot.
    void addOption(const QString& label, QWidget* control);

signals:
    void figureChanged();
    void exported();

protected:
    /// Puts a button above the plot.
    void addCommand(QAction* action);

private:
    [[nodiscard]] Viewport viewport() const;
    void refresh();
    void makeFigure();
    void showAll();
    void display(Figure figure);
    void pick(std::optional<Row> row, bool toggle);
    void brush(const Region& region);
    void chooseExportFile();

    ShownRun& m_shown;
    FigureMaker m_maker;
    bool m_zoomed = false;
    QToolBar* m_bar;
    QAction* m_endOfOptions;
    QAction* m_showAll;
    QAction* m_export;
    QStackedLayout* m_pages;
    QLabel* m_emptyText;
    InteractiveCanvas* m_canvas;
    WhenSeen m_whenSeen;
    BackgroundJob m_figureJob;
    BackgroundJob m_brushJob;
    BackgroundJob m_exportJob;
};

}  // namespace hone
