#pragma once

#include <QWidget>
#include <atomic>
#include <filesystem>

#include "views/common/background_job.h"
#include "views/common/when_seen.h"

class QLabel;
class QScrollBar;
class QStackedLayout;

namespace hone {

class BreakdownView;
class InteractiveCanvas;
class Timeline;
struct Figure;
struct Run;

/// Kernels and copies over time with power beneath them, and the breakdown by name.
class TraceTimelineView : public QWidget {
    Q_OBJECT

public:
    TraceTimelineView();
    ~TraceTimelineView() override;

    /// Both put off their work until the view is seen.
    void showImport(const std::filesystem::path& database, std::int64_t timeline);
    /// Call it again to catch up with a run that goes on; the zoom then stays.
    void showRun(const std::filesystem::path& database, const Run& run);
    void showNothing();

    [[nodiscard]] const Figure& figure() const;
    /// By the extension: Perfetto's JSON, the breakdown as CSV, or a picture.
    void exportTo(const std::filesystem::path& file);

signals:
    void figureChanged();
    void exported();
    void failed(const QString& message);

private:
    using Loader = std::function<std::shared_ptr<const Timeline>()>;

    void load(const std::string& identity, Loader loader);
    void startLoading();
    void followCanvas();
    void showAll();
    void refresh();
    void showText(const QString& text);
    void display(Figure figure, int lastFirstRow);

    std::shared_ptr<const Timeline> m_timeline;
    std::string m_identity;
    Loader m_loader;
    bool m_zoomed = false;
    /// What a drag has moved beyond whole rows.
    double m_rowsDragged = 0;
    /// Ends an export that outlives the view.
    std::shared_ptr<std::atomic<bool>> m_alive;
    QAction* m_showAll;
    QList<QAction*> m_exports;
    QLabel* m_totals;
    QLabel* m_emptyText;
    QStackedLayout* m_pages;
    QScrollBar* m_rows;
    InteractiveCanvas* m_canvas;
    BreakdownView* m_breakdown;
    WhenSeen m_whenSeen;
    BackgroundJob m_loadJob;
    BackgroundJob m_figureJob;
    BackgroundJob m_exportJob;
};

}  // namespace hone
