#include "views/plot/interactive_canvas.h"

#include <QApplication>
#include <QToolTip>

#include "views/common/plain_text.h"

namespace hone {
namespace {

/// What stays in view after one notch of the wheel.
constexpr double zoomStep = 0.8;

}  // namespace

InteractiveCanvas::InteractiveCanvas(Intents intents)
    : m_intents(std::move(intents)), m_band(new QRubberBand(QRubberBand::Rectangle, this)) {
    setFocusPolicy(Qt::StrongFocus);
}

bool InteractiveCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return FigureCanvas::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::string text = tooltipAt(help->pos());
    const QRect near(help->pos() - QPoint(4, 4), QSize(9, 9));
    QToolTip::showText(help->globalPos(), asTooltip(QString::fromStdString(text)), this, near);
    return true;
}

void InteractiveCanvas::resizeEvent(QResizeEvent* event) {
    FigureCanvas::resizeEvent(event);
    m_intents.resized();
}

void InteractiveCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    m_anchor = event->pos();
    m_gesture = Gesture::Click;
}

void InteractiveCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPoint travel = event->pos() - m_anchor;
    if (m_gesture == Gesture::Click &&
        travel.manhattanLength() >= QApplication::startDragDistance()) {
        m_gesture = event->modifiers().testFlag(Qt::ShiftModifier) ? Gesture::Brush : Gesture::Pan;
    }
    if (m_gesture == Gesture::Pan) {
        m_anchor = event->pos();
        pan(-travel);
    } else if (m_gesture == Gesture::Brush) {
        m_band->setGeometry(QRect::span(m_anchor, event->pos()));
        m_band->show();
    }
}

void InteractiveCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    m_band->hide();
    if (gesture == Gesture::Click) {
        const std::optional<Row> row = rowAt(event->position());
        const Box* box = boxAt(event->position());
        if (!row && box != nullptr) return m_intents.brushed(box->area);
        m_intents.picked(row, event->modifiers().testFlag(Qt::ControlModifier));
    } else if (gesture == Gesture::Brush) {
        m_intents.brushed(regionOf(m_band->geometry() & axisRect()->rect()));
    }
}

void InteractiveCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) m_intents.showAll();
}

void InteractiveCanvas::wheelEvent(QWheelEvent* event) {
    const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    zoom(std::pow(zoomStep, notches), event->position());
}

void InteractiveCanvas::keyPressEvent(QKeyEvent* event) {
    const QRectF area = axisRect()->rect();
    const QSizeF stride = area.size() / 10;
    switch (event->key()) {
    case Qt::Key_Left:
        return pan({-stride.width(), 0});
    case Qt::Key_Right:
        return pan({stride.width(), 0});
    case Qt::Key_Up:
        return pan({0, -stride.height()});
    case Qt::Key_Down:
        return pan({0, stride.height()});
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(zoomStep, area.center());
    case Qt::Key_Minus:
        return zoom(1 / zoomStep, area.center());
    case Qt::Key_Home:
        return m_intents.showAll();
    case Qt::Key_Escape:
        return m_intents.picked(std::nullopt, false);
    default:
        FigureCanvas::keyPressEvent(event);
    }
}

Region InteractiveCanvas::regionOf(const QRectF& pixels) const {
    // QCustomPlot puts the low end of y on the last line of pixels, and not below it.
    const QRectF area = pixels.translated(0, -1);
    Region part = region();
    part.x.low = xAxis->pixelToCoord(area.left());
    part.x.high = xAxis->pixelToCoord(area.right());
    part.y.low = yAxis->pixelToCoord(area.bottom());
    part.y.high = yAxis->pixelToCoord(area.top());
    return part;
}

void InteractiveCanvas::moveTo(const QRectF& pixels) {
    const Region target = regionOf(pixels);
    xAxis->setRange(target.x.low, target.x.high);
    yAxis->setRange(target.y.low, target.y.high);
    if (!m_intents.followsPromptly) replot(rpQueuedReplot);
    m_intents.moved();
}

void InteractiveCanvas::pan(QPointF pixels) {
    moveTo(QRectF(axisRect()->rect()).translated(pixels));
}

void InteractiveCanvas::zoom(double factor, QPointF centre) {
    const QRectF area = axisRect()->rect();
    QRectF target(centre + (area.topLeft() - centre) * factor, area.size() * factor);
    // Over one axis, only that axis zooms.
    if (centre.x() < area.left()) target = {area.x(), target.y(), area.width(), target.height()};
    if (centre.y() > area.bottom()) target = {target.x(), area.y(), target.width(), area.height()};
    moveTo(target);
}

}  // namespace hone
