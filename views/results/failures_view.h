#pragma once

#include <QTreeWidget>

#include "core/analysis/failures.h"
#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

namespace hone {

/// Failures by cause. Choosing a cause selects its results, with the first as the current one.
class FailuresView : public QTreeWidget {
    Q_OBJECT

public:
    explicit FailuresView(ShownRun& shown);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void load();
    using Groups = std::vector<FailureGroup>;

    void list(Groups groups, const std::optional<Groups>& ofBaseline);
    void selectResults();
    void markCurrentCause();

    ShownRun& m_shown;
    std::vector<FailureGroup> m_groups;
    WhenSeen m_whenSeen;
    BackgroundJob m_loading;
};

}  // namespace hone
