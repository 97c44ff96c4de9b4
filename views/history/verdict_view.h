#pragma once

#include <QWidget>

#include "core/compare/comparison.h"
#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace hone {

class SheetView;

/// What `hone compare` says: of the shown run against the pinned one, or of the database's latest
/// runs against its earlier ones or another database's.
class VerdictView : public QWidget {
    Q_OBJECT

public:
    explicit VerdictView(ShownRun& shown);

private:
    QWidget* makeBar();
    void chooseBase();
    void compare();
    void showComparison(std::optional<Comparison> comparison, const QString& whyNone = {});
    void exportTo(const std::filesystem::path& file);

    ShownRun& m_shown;
    std::optional<Comparison> m_comparison;
    /// Its base, and its new side.
    std::pair<ComparedSource, ComparedSource> m_sides;
    QComboBox* m_base;
    QDoubleSpinBox* m_threshold;
    QSpinBox* m_repeats;
    QAction* m_configurations = nullptr;
    QAction* m_allowMissing = nullptr;
    QAction* m_export = nullptr;
    QLabel* m_summary;
    SheetView* m_changes;
    WhenSeen m_whenSeen;
    BackgroundJob m_comparing;
    BackgroundJob m_exporting;
};

}  // namespace hone
