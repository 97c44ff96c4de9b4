#include "views/history/history_view.h"

#include <QDateTime>
#include <QHeaderView>
#include <QToolBar>
#include <QTreeWidget>

#include "core/analysis/column.h"
#include "views/common/flush_column.h"
#include "views/common/lists.h"
#include "views/common/plain_text.h"
#include "views/history/label_dialog.h"

namespace hone {
namespace {

constexpr int labelColumn = 3;
constexpr int commitColumn = 9;
constexpr int notesColumn = 10;

QStringList cellsOf(const RunListing& listing) {
    const Run& run = listing.run;
    QStringList cells{{}, localStartOf(run)};
    for (const std::string& text :
         {run.kernel, run.label, formatQuantity(listing.best, objectiveColumn(run).unit),
          std::to_string(listing.results), std::string(nameOf(run.state)), run.strategy,
          run.deviceName, shortCommit(run.gitCommit)}) {
        cells << QString::fromStdString(text);
    }
    return cells << QString::fromStdString(run.notes).simplified().left(200);
}

}  // namespace

QString localStartOf(const Run& run) {
    return QDateTime::fromString(QString::fromStdString(run.started), Qt::ISODate)
        .toLocalTime()
        .toString("yyyy-MM-dd HH:mm:ss");
}

HistoryView::HistoryView(ShownRun& shown)
    : m_shown(shown),
      m_list(new QTreeWidget),
      m_whenSeen(*this, [this] { load(); }),
      m_listing(shown.reporter()),
      m_loading(shown.reporter()),
      m_labelling(shown.reporter()) {
    setWindowTitle(tr("History"));
    m_list->setAccessibleName(tr("Runs"));
    m_list->setHeaderLabels({{},
                             tr("Started"),
                             tr("Kernel"),
                             tr("Label"),
                             tr("Best"),
                             tr("Results"),
                             tr("State"),
                             tr("Strategy"),
                             tr("Device"),
                             tr("Commit"),
                             tr("Notes")});
    makeFlat(*m_list);

    auto* bar = new QToolBar;
    m_show = bar->addAction(tr("Show"), this, [this] {
        loadChosen(
            [this](ResultTable table) { m_shown.show(std::move(table), m_shown.data().database); });
    });
    m_pin = bar->addAction(tr("Pin as Baseline"), this, [this](bool pin) {
        if (!pin) return m_shown.pinBaseline(std::nullopt);
        loadChosen([this](ResultTable table) { m_shown.pinBaseline(std::move(table)); });
    });
    m_pin->setCheckable(true);
    m_pin->setToolTip(
        tr("Compare other runs that have the same objective with this one, in every view"));
    m_label = bar->addAction(tr("Label and Notes…"), this, &HistoryView::labelChosen);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(bar);
    layout->addWidget(m_list);

    connect(m_list, &QTreeWidget::itemActivated, m_show, &QAction::trigger);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &HistoryView::markRuns);
    for (const auto signal : {&ShownRun::resultsChanged, &ShownRun::otherRunChanged})
        connect(&shown, signal, this, [this] { m_whenSeen.request(); });
    connect(&shown, &ShownRun::runChanged, this, [this] {
        m_loading.cancel();
        m_whenSeen.request();
    });
    markRuns();
}

void HistoryView::load() {
    m_listing.start([database = m_shown.data().database] { return listRuns(database); },
                    [this](std::vector<RunListing> runs) { list(std::move(runs)); });
}

void HistoryView::list(std::vector<RunListing> runs) {
    const std::string chosen =
        chosenRun() != nullptr ? chosenRun()->uuid : m_shown.data().table.run().uuid;
    m_runs = std::move(runs);
    const QSignalBlocker quiet(m_list);
    setLineCount(*m_list, static_cast<int>(m_runs.size()));
    for (int line = 0; line < m_list->topLevelItemCount(); ++line) {
        QTreeWidgetItem* item = m_list->topLevelItem(line);
        const QStringList cells = cellsOf(m_runs[line]);
        for (int column = 1; column < cells.size(); ++column) item->setText(column, cells[column]);
        const std::string& notes = m_runs[line].run.notes;
        item->setToolTip(notesColumn,
                         notes.empty() ? QString() : asTooltip(QString::fromStdString(notes)));
        if (m_runs[line].run.uuid == chosen) m_list->setCurrentItem(item);
    }
    for (const auto& [column, field] : {std::pair(labelColumn, &Run::label),
                                        {commitColumn, &Run::gitCommit},
                                        {notesColumn, &Run::notes}}) {
        m_list->setColumnHidden(
            column, std::ranges::all_of(m_runs, [field = field](const RunListing& listing) {
                return (listing.run.*field).empty();
            }));
    }
    markRuns();
}

void HistoryView::markRuns() {
    for (int line = 0; line < m_list->topLevelItemCount(); ++line) {
        const Run& run = m_runs[line].run;
        QStringList roles;
        if (run.uuid == m_shown.data().table.run().uuid) roles << tr("shown");
        if (isBaseline(run)) roles << tr("baseline");
        m_list->topLevelItem(line)->setText(0, roles.join(", "));
    }
    // As the header's own mode, this would go through all lines for each cell that is set.
    m_list->header()->resizeSections(QHeaderView::ResizeToContents);
    const Run* run = chosenRun();
    for (QAction* action : {m_show, m_pin, m_label}) action->setEnabled(run != nullptr);
    m_pin->setChecked(run != nullptr && isBaseline(*run));
}

void HistoryView::labelChosen() {
    const Run& run = *chosenRun();
    askAboutLabel(
        this, run.label, run.notes, run.gitCommit,
        [this, database = m_shown.data().database, id = run.id](const Relabelling& change) {
            m_labelling.start([=] { relabelRun(database, RunKind::Tuning, id, change); },
                              [this] { load(); });
        });
}

const Run* HistoryView::chosenRun() const {
    const int line = m_list->currentIndex().row();
    return line < 0 ? nullptr : &m_runs[line].run;
}

bool HistoryView::isBaseline(const Run& run) const {
    return m_shown.pinned() && m_shown.pinned()->run().uuid == run.uuid;
}

void HistoryView::loadChosen(const std::function<void(ResultTable)>& use) {
    m_loading.cancel();
    m_loading.start([database = m_shown.data().database,
                     run = *chosenRun()] { return loadResults(database, run); },
                    use);
}

}  // namespace hone
