#include "views/history/devices_view.h"

#include <QHeaderView>
#include <QToolBar>

#include "core/analysis/column.h"
#include "views/common/empty_state.h"
#include "views/common/flush_column.h"
#include "views/common/lists.h"
#include "views/common/plain_text.h"
#include "views/history/history_view.h"

namespace hone {
namespace {

/// Headings, then a line for each device.
std::vector<QStringList> sheetOf(const std::vector<DeviceStanding>& standings) {
    std::vector<QStringList> sheet{{DevicesView::tr("Device"), DevicesView::tr("Best")}};
    for (const DeviceStanding& own : standings) {
        const Run& run = own.table.run();
        // An imported run knows only the model.
        const std::string device = run.device.empty() ? run.deviceName : run.device;
        std::vector<std::string> cells{
            device,
            own.winner ? textOf(own.table, objectiveColumn(run), *own.winner) : "no winner"};
        if (standings.size() > 1) {
            sheet.front() << DevicesView::tr("On %1").arg(QString::fromStdString(device));
            for (const DeviceStanding& other : standings)
                cells.push_back(describeWinnerOn(own, other));
        }
        cells.push_back(own.winner ? describe(run.parameters, own.table.configuration(*own.winner))
                                   : "");
        cells.push_back(localStartOf(run).toStdString() +
                        (run.label.empty() ? "" : ", " + run.label));
        cells.push_back(run.deviceName);
        QStringList& line = sheet.emplace_back();
        for (const std::string& cell : cells) line << QString::fromStdString(cell);
    }
    sheet.front() << DevicesView::tr("Winner") << DevicesView::tr("Run") << DevicesView::tr("Name");
    return sheet;
}

}  // namespace

DevicesView::DevicesView(ShownRun& shown)
    : m_shown(shown),
      m_list(new QTreeWidget),
      m_hint(makeEmptyState(
          tr("Tune this kernel on several devices (Ctrl+F5) to compare them here."))),
      m_whenSeen(*this, [this] { load(); }),
      m_comparing(shown.reporter()) {
    setWindowTitle(tr("Devices"));
    m_list->setAccessibleName(tr("Devices compared"));
    makeFlat(*m_list);
    m_hint->setMargin(6);

    auto* bar = new QToolBar;
    m_show = bar->addAction(tr("Show Run"), this,
                            [this] { m_shown.show(*chosenOther(), m_shown.data().database); });
    m_overlay = bar->addAction(tr("Overlay"), this, [this](bool overlay) {
        m_shown.pinBaseline(overlay ? std::optional(*chosenOther()) : std::nullopt);
    });
    m_overlay->setCheckable(true);
    m_overlay->setToolTip(
        tr("Pin this device's run as the baseline, which every view draws beside the shown run"));
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(bar);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_hint);

    connect(m_list, &QTreeWidget::itemActivated, m_show, &QAction::trigger);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &DevicesView::enableActions);
    connect(&shown, &ShownRun::baselineChanged, this, &DevicesView::enableActions);
    connect(&shown, &ShownRun::runChanged, this, [this] {
        // The lines may be of another database.
        m_comparing.cancel();
        list({}, sheetOf({}));
    });
    for (const auto signal :
         {&ShownRun::runChanged, &ShownRun::resultsChanged, &ShownRun::otherRunChanged}) {
        connect(&shown, signal, this, [this] { m_whenSeen.request(); });
    }
    list({}, sheetOf({}));
}

void DevicesView::load() {
    m_comparing.start(
        [results = m_shown.data()] {
            std::vector<DeviceStanding> standings = compareDevices(results);
            return std::pair(sheetOf(standings), standings);
        },
        [this](auto compared) { list(std::move(compared.second), compared.first); });
}

void DevicesView::list(std::vector<DeviceStanding> standings,
                       const std::vector<QStringList>& sheet) {
    m_standings = std::move(standings);
    const QSignalBlocker quiet(m_list);
    m_list->setColumnCount(static_cast<int>(sheet.front().size()));
    m_list->setHeaderLabels(sheet.front());
    setLineCount(*m_list, static_cast<int>(m_standings.size()));
    for (int line = 0; line < m_list->topLevelItemCount(); ++line) {
        QTreeWidgetItem& item = *m_list->topLevelItem(line);
        QFont weight = font();
        weight.setBold(m_standings[line].table.run().uuid == m_shown.data().table.run().uuid);
        item.setFont(0, weight);
        for (int column = 0; const QString& text : sheet[line + 1]) {
            item.setText(column, text);
            item.setToolTip(column++, asTooltip(text));
        }
    }
    m_list->header()->resizeSections(QHeaderView::ResizeToContents);
    m_hint->setVisible(m_standings.size() < 2);
    enableActions();
}

void DevicesView::enableActions() {
    const ResultTable* other = chosenOther();
    m_show->setEnabled(other != nullptr);
    m_overlay->setEnabled(other != nullptr);
    m_overlay->setChecked(other != nullptr && m_shown.pinned() &&
                          m_shown.pinned()->run().uuid == other->run().uuid);
}

const ResultTable* DevicesView::chosenOther() const {
    const int line = m_list->currentIndex().row();
    if (line < 0) return nullptr;
    const ResultTable& table = m_standings[line].table;
    return table.run().uuid == m_shown.data().table.run().uuid ? nullptr : &table;
}

}  // namespace hone
