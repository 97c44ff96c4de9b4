#pragma once

#include <QObject>
#include <filesystem>
#include <functional>

#include "core/analysis/dataset.h"
#include "views/common/background_job.h"

namespace hone {

/// The run that every view shows, and the selection that they share. Views listen here and never
/// to each other.
class ShownRun : public QObject {
    Q_OBJECT

public:
    ShownRun();

    [[nodiscard]] const Dataset& data() const { return m_data; }
    [[nodiscard]] const std::optional<ResultTable>& pinned() const { return m_pinned; }

    /// The expression, if it hides anything.
    [[nodiscard]] std::string filter() const { return m_data.hidden.empty() ? "" : m_filter; }

    /// Turns to another run, with nothing selected and no filter.
    void show(ResultTable table, std::filesystem::path database);
    /// A later state of a run, which replaces the one shown if it is of that run.
    void update(ResultTable table);
    void select(RowSet rows, std::optional<Row> current);
    /// Hides the results for which an expression doesn't hold. An empty or a faulty one hides none.
    void setFilter(const QString& expression);
    /// It stays pinned while runs of the same database are shown.
    void pinBaseline(std::optional<ResultTable> table);

    /// For a view's BackgroundJob: emits failed().
    [[nodiscard]] std::function<void(const QString&)> reporter();

signals:
    void runChanged();
    void resultsChanged();
    /// A run that is not shown has new results.
    void otherRunChanged();
    void selectionChanged();
    void baselineChanged();
    /// What is wrong with the filter; empty once nothing is.
    void filterJudged(const QString& fault);
    /// A view could not do its work; the text is for the user.
    void failed(const QString& message);

private:
    void applyFilter();

    Dataset m_data;
    /// Ahead of m_data's table while the filter is at work on it.
    ResultTable m_newest;
    std::optional<ResultTable> m_pinned;
    std::string m_filter;
    BackgroundJob m_filtering;
};

}  // namespace hone
