#include "views/results/failures_view.h"

#include <QHeaderView>

#include "core/store/store.h"
#include "views/common/empty_state.h"
#include "views/common/lists.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

constexpr int baselineColumn = 3;

}  // namespace

FailuresView::FailuresView(ShownRun& shown)
    : m_shown(shown), m_whenSeen(*viewport(), [this] { load(); }), m_loading(shown.reporter()) {
    setWindowTitle(tr("Failures"));
    setAccessibleName(tr("Failures by cause"));
    setHeaderLabels({tr("Results"), tr("Status"), tr("First message"), tr("In Baseline")});
    makeFlat(*this);
    header()->moveSection(baselineColumn, 1);
    hideColumn(baselineColumn);

    connect(this, &QTreeWidget::itemSelectionChanged, this, &FailuresView::selectResults);
    connect(&shown, &ShownRun::selectionChanged, this, &FailuresView::markCurrentCause);
    connect(&shown, &ShownRun::resultsChanged, this, [this] { m_whenSeen.request(); });
    connect(&shown, &ShownRun::runChanged, this, [this] {
        m_loading.cancel();
        list({}, std::nullopt);
        m_whenSeen.request();
    });
}

void FailuresView::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_groups.empty()) paintEmptyState(*viewport(), tr("Failures appear here, by cause."));
}

void FailuresView::load() {
    if (m_shown.data().table.empty()) return;
    m_loading.start(
        [results = m_shown.data()] {
            const Store store(results.database);
            const auto groupsOf = [&](const Dataset& run) {
                return groupFailures(run, store.failures(run.table.run()));
            };
            return std::pair(groupsOf(results), results.baseline
                                                    ? std::optional(groupsOf(*results.baseline))
                                                    : std::nullopt);
        },
        [this](auto groups) { list(std::move(groups.first), groups.second); });
}

void FailuresView::list(Groups groups, const std::optional<Groups>& ofBaseline) {
    constexpr std::size_t mostCauses = 500;
    m_groups = std::move(groups);
    const int lines = static_cast<int>(std::min(m_groups.size(), mostCauses));
    const QSignalBlocker quiet(this);
    setLineCount(*this, lines);
    for (int line = 0; line < lines; ++line) {
        const FailureGroup& group = m_groups[line];
        QTreeWidgetItem& item = *topLevelItem(line);
        item.setText(0, QString::number(group.rows.size()));
        item.setText(1, QString::fromStdString(std::string(nameOf(group.status))));
        item.setText(2, QString::fromStdString(group.message));
        item.setToolTip(2, asTooltip(item.text(2)));
        if (ofBaseline)
            item.setText(baselineColumn, QString::number(countLike(group, *ofBaseline)));
    }
    setColumnHidden(baselineColumn, !ofBaseline);
    for (const int column : {0, 1, baselineColumn}) resizeColumnToContents(column);
    markCurrentCause();
}

void FailuresView::selectResults() {
    for (QTreeWidgetItem* item : selectedItems()) {
        const std::vector<Row>& rows = m_groups[indexOfTopLevelItem(item)].rows;
        m_shown.select(RowSet(rows), rows.front());
    }
}

void FailuresView::markCurrentCause() {
    const QSignalBlocker quiet(this);
    const std::optional<Row> current = m_shown.data().current;
    for (int line = 0; line < topLevelItemCount(); ++line) {
        topLevelItem(line)->setSelected(current &&
                                        std::ranges::binary_search(m_groups[line].rows, *current));
    }
}

}  // namespace hone
