#pragma once

#include <QLabel>

namespace hone {

/// What stands in for content that is not there yet: a quiet sentence on why, and what to do.
QLabel* makeEmptyState(const QString& text = {});
/// The same over an item view's viewport, from its paint event.
void paintEmptyState(QWidget& viewport, const QString& text);

}  // namespace hone
