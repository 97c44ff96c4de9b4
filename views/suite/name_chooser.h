#pragma once

#include <QTreeWidget>

#include "core/suite/selection.h"

namespace hone {

/// A suite's groups, kernels, features and variants, each to be selected or excluded.
class NameChooser : public QTreeWidget {
    Q_OBJECT

public:
    NameChooser();

    /// Names that were ticked, and are still there, stay so.
    void offer(std::span<const SuiteKernel> kernels);
    [[nodiscard]] SuiteNames included() const;
    [[nodiscard]] SuiteNames excluded() const;

signals:
    void choiceChanged();

private:
    [[nodiscard]] SuiteNames ticked(int column) const;
};

}  // namespace hone
