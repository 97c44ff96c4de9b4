#pragma once

#include <QTableView>

#include "core/trace/timeline/timeline.h"
#include "views/common/background_job.h"

namespace hone {

class BreakdownModel;

/// A timeline's breakdown, in its own order until a heading is clicked.
class BreakdownView : public QTableView {
    Q_OBJECT

public:
    using Lines = std::shared_ptr<const std::vector<BreakdownLine>>;

    explicit BreakdownView(std::function<void(const QString&)> failed);

    /// The order stays, and so does the chosen name. Null for none.
    void showLines(Lines lines);
    [[nodiscard]] const std::optional<std::string>& chosenName() const { return m_chosen; }

signals:
    void nameChosen();

protected:
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;

private:
    void sortLines();

    Lines m_lines;
    BreakdownModel* m_model;
    std::optional<std::string> m_chosen;
    BackgroundJob m_sortJob;
};

}  // namespace hone
