#include "views/results/detail_view.h"

#include <fmt/core.h>

#include "core/analysis/baseline.h"
#include "core/analysis/column.h"
#include "core/store/store.h"
#include "views/common/theme.h"

namespace hone {
namespace {

std::string stepsText(std::span<const StepTime> steps) {
    if (steps.empty()) return {};
    double total = 0;
    for (const StepTime& step : steps) total += step.milliseconds;
    std::string text = "\nSteps, each timed by itself:\n";
    for (const StepTime& step : steps) {
        text += fmt::format("  {:<16} {:>4} ×  {:>10}  {:3.0f}%\n", step.entry, step.launches,
                            formatMilliseconds(step.milliseconds),
                            total > 0 ? 100 * step.milliseconds / total : 0);
    }
    return text;
}

/// The value comes first, since the names are long.
std::string countersText(const Counters& counters) {
    std::string text = counters.empty() ? "" : "\n\nCounters:";
    for (const auto& [name, value] : counters)
        text += fmt::format("\n{:>12}  {}", formatQuantity(value, counterMetric(name).unit), name);
    return text;
}

std::string detailText(const Dataset& results, Row row, const ResultDetail& detail) {
    const ResultTable& table = results.table;
    const std::optional<Row> earlier = rowInBaseline(results, row);
    const Run& run = table.run();
    std::string text =
        fmt::format("#{} {}\n", row + 1, describe(run.parameters, table.configuration(row)));
    if (!detail.message.empty()) text += detail.message + "\n";
    if (!detail.log.empty()) text += "\n" + std::string(trimmed(detail.log)) + "\n";
    text += stepsText(detail.steps);
    for (const Column& column : tableColumns(run)) {
        if (column.kind == Column::Kind::Order || column.kind == Column::Kind::Parameter) continue;
        const std::string value = textOf(table, column, row);
        if (value.empty() || (!earlier && detail.counters.contains(column.label))) continue;
        text += fmt::format("\n{:<22} {}", column.label, value);
        if (!earlier || column.kind != Column::Kind::Metric) continue;
        const ResultTable& baseline = results.baseline->table;
        const std::optional<Column> same = sameColumn(column, run, baseline.run());
        const std::string before = same ? textOf(baseline, *same, *earlier) : "";
        if (!before.empty() && before != value) text += "  (baseline: " + before + ")";
    }
    return text + countersText(detail.counters);
}

}  // namespace

DetailView::DetailView(ShownRun& shown)
    : m_shown(shown), m_reading([this](const QString& message) { setPlainText(message); }) {
    setWindowTitle(tr("Details"));
    setAccessibleName(tr("Details of the selected result"));
    setReadOnly(true);
    setFrameShape(NoFrame);
    setFont(codeFont());
    setPlaceholderText(tr("Select a result to see its metrics, or why it failed."));
    connect(&shown, &ShownRun::runChanged, this, &DetailView::refresh);
    connect(&shown, &ShownRun::selectionChanged, this, &DetailView::refresh);
    // The final round revises results.
    connect(&shown, &ShownRun::resultsChanged, this, &DetailView::refresh);
}

void DetailView::refresh() {
    const Dataset& results = m_shown.data();
    if (!results.current) {
        m_reading.cancel();
        const int count = static_cast<int>(results.selection.size());
        setPlainText(count == 0 ? QString() : tr("Selected results: %1").arg(count));
        return;
    }
    m_reading.start(
        [results, row = *results.current] {
            return QString::fromStdString(
                detailText(results, row, Store(results.database).detail(results.table.id(row))));
        },
        [this](const QString& text) {
            // Setting the same text again would lose the reader's place.
            if (text != toPlainText()) setPlainText(text);
        });
}

}  // namespace hone
