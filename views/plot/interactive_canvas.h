#pragma once

#include <QRubberBand>

#include "views/plot/figure_canvas.h"

namespace hone {

/// Turns the mouse and the keys into intents. Dragging and the arrow keys pan, the wheel and + and
/// - zoom, a click picks a result, and dragging with Shift brushes.
class InteractiveCanvas : public FigureCanvas {
public:
    struct Intents {
        /// The user has panned or zoomed.
        std::function<void()> moved;
        std::function<void()> resized;
        std::function<void()> showAll;
        /// A click on a result or on nothing; `toggle` with Ctrl.
        std::function<void(std::optional<Row> row, bool toggle)> picked;
        std::function<void(const Region&)> brushed;
        /// A new figure follows each move at once, so the old one needn't be drawn in between.
        bool followsPromptly = false;
    };

    explicit InteractiveCanvas(Intents intents);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Click, Pan, Brush };

    /// What is in a rectangle of pixels, which may reach beyond the plot.
    [[nodiscard]] Region regionOf(const QRectF& pixels) const;
    void moveTo(const QRectF& pixels);
    void pan(QPointF pixels);
    void zoom(double factor, QPointF centre);

    Intents m_intents;
    QRubberBand* m_band;
    Gesture m_gesture = Gesture::None;
    /// Where the gesture began; while panning, where it last was.
    QPoint m_anchor;
};

}  // namespace hone
