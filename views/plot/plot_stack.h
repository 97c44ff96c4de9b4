#pragma once

#include <QWidget>

#include "core/analysis/figure.h"
#include "views/common/background_job.h"
#include "views/common/when_seen.h"

class QLabel;
class QVBoxLayout;

namespace hone {

/// Plots above one another that share their time axis. The wheel zooms time only, as does a drag
/// with Shift; over the names of the first plot's lanes, it zooms those.
class PlotStack : public QWidget {
    Q_OBJECT

public:
    /// Runs on a background thread. The viewport's y is that of the first figure, whose sheet is
    /// what CSV gets. One figure without series stands for its empty text.
    using Maker = std::function<std::vector<Figure>(const Viewport&)>;

    PlotStack(const QString& title, const std::function<void(const QString&)>& failed);

    /// The zoom stays.
    void setMaker(Maker maker);
    void showAll();
    /// Those on show, from the top.
    [[nodiscard]] std::size_t plotCount() const { return m_shownCount; }
    [[nodiscard]] const Figure& figure(std::size_t plot) const;
    [[nodiscard]] QWidget& canvas(std::size_t plot) const;
    [[nodiscard]] QPoint pixelAt(std::size_t plot, double x, double y) const;
    /// In the format that the name ends in.
    void exportTo(const std::filesystem::path& file);

signals:
    /// In that plot's own coordinates.
    void clicked(std::size_t plot, double x, double y);
    void escaped();
    void exported();

private:
    class Canvas;

    [[nodiscard]] Viewport viewport() const;
    void refresh();
    void display(std::vector<Figure> figures);
    void addCanvas();
    void follow(std::size_t plot);
    void zoomTo(const Region& region);
    void applyZoom();

    Maker m_maker;
    /// Its y is the first plot's.
    std::optional<Region> m_zoom;
    std::vector<Canvas*> m_canvases;
    std::size_t m_shownCount = 0;
    QAction* m_showAll;
    QAction* m_export;
    QLabel* m_emptyText;
    QWidget* m_plots;
    QVBoxLayout* m_column;
    WhenSeen m_whenSeen;
    BackgroundJob m_making;
    BackgroundJob m_exporting;
};

}  // namespace hone
