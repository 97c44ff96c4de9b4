#include "views/common/plain_text.h"

#include <QLabel>

namespace hone {

QString asTooltip(const QString& text) {
    if (text.isEmpty()) return {};
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString asTitle(QString text) {
    return text.replace("&", "&&");
}

QLabel* makePlainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

}  // namespace hone
