#include "views/forms/problem_label.h"

#include "views/common/theme.h"

namespace hone {

ProblemLabel::ProblemLabel() {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(1);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    hide();
}

void ProblemLabel::setProblem(const QString& cause) {
    setText(cause);
    setVisible(!cause.isEmpty());
}

void ProblemLabel::paintEvent(QPaintEvent* event) {
    const QColor failed = colourOf(Tone::Failed, palette());
    if (palette().color(QPalette::WindowText) != failed) {
        QPalette tinted;
        tinted.setColor(QPalette::WindowText, failed);
        setPalette(tinted);
    }
    QLabel::paintEvent(event);
}

}  // namespace hone
