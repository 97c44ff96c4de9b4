#pragma once

#include <QString>

class QLabel;

// Qt takes text that looks like HTML for HTML, and & for a shortcut. Names and messages that come
// from the user's files go through these, and so show as they were written.

namespace hone {

QString asTooltip(const QString& text);
/// For the title of a tab, a button or a menu entry.
QString asTitle(QString text);
QLabel* makePlainLabel(const QString& text = {});

}  // namespace hone
