#pragma once

#include <QComboBox>

#include "core/analysis/column.h"

namespace hone {

/// A choice among columns. What the user has picked is kept, by its label, when they change.
class ColumnBox : public QComboBox {
public:
    ColumnBox();

    /// `suggested` is chosen unless the user's pick is there. Returns whether that changed the
    /// choice.
    bool offer(std::vector<Column> columns, std::size_t suggested);
    /// Nothing if there are no columns.
    [[nodiscard]] std::optional<Column> chosen() const;

private:
    std::vector<Column> m_columns;
    QString m_picked;
};

}  // namespace hone
