#pragma once

#include <QVBoxLayout>

namespace hone {

/// Lays a widget out from top to bottom, with no margins or gaps.
inline QVBoxLayout* makeFlushColumn(QWidget* owner) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

}  // namespace hone
