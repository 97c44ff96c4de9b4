#include "views/common/empty_state.h"

#include <QPainter>

#include "views/common/plain_text.h"

namespace hone {

QLabel* makeEmptyState(const QString& text) {
    QLabel* label = makePlainLabel(text);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setBackgroundRole(QPalette::Base);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setAutoFillBackground(true);
    return label;
}

void paintEmptyState(QWidget& viewport, const QString& text) {
    QPainter painter(&viewport);
    painter.setPen(viewport.palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport.rect(), Qt::AlignCenter | Qt::TextWordWrap, text);
}

}  // namespace hone
