#include "views/power/trace_pane.h"

#include <QToolBar>

#include "core/trace/timeline/timeline_store.h"
#include "views/common/flush_column.h"
#include "views/history/history_view.h"
#include "views/suite/kept_choice.h"
#include "views/timeline/trace_timeline_view.h"

namespace hone {
namespace {

constexpr const char* shownRunKey = "run";

}  // namespace

TracePane::TracePane(ShownRun& shown)
    : m_shown(shown),
      m_choice(new KeptChoice(tr("Stored timeline"))),
      m_view(new TraceTimelineView),
      m_whenSeen(*this, [this] { list(); }),
      m_listing(shown.reporter()) {
    setWindowTitle(tr("Kernels and Copies"));
    m_choice->setMaximumWidth(QWIDGETSIZE_MAX);
    auto* bar = new QToolBar;
    bar->addWidget(m_choice);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(bar);
    layout->addWidget(m_view, 1);

    connect(m_view, &TraceTimelineView::failed, &shown, &ShownRun::failed);
    connect(m_choice, &QComboBox::activated, this, &TracePane::showChosen);
    connect(&shown, &ShownRun::resultsChanged, this, [this] {
        if (m_wanted.empty() || m_choice->chosen() == shownRunKey) m_whenSeen.request();
    });
    connect(&shown, &ShownRun::runChanged, this, [this] { showImport(0); });
}

void TracePane::showImport(std::int64_t timeline) {
    m_wanted = timeline == 0 ? "" : std::to_string(timeline);
    m_choice->forgetPick();
    m_choice->offer({});
    m_listing.cancel();
    m_whenSeen.request();
}

void TracePane::list() {
    m_listing.start(
        [database = m_shown.data().database] {
            return exists(database) ? listTimelines(database) : std::vector<TimelineSummary>();
        },
        [this](const std::vector<TimelineSummary>& timelines) {
            std::vector<KeptChoice::Entry> entries;
            for (const TimelineSummary& each : timelines) {
                const QString name =
                    QString::fromStdString(std::filesystem::path(each.origin).filename());
                entries.push_back(
                    {std::to_string(each.id),
                     tr("%1, imported %2").arg(name, localStartOf({.started = each.started}))});
            }
            if (!m_shown.data().table.empty())
                entries.push_back({shownRunKey, tr("The shown run")});
            std::ranges::reverse(entries);
            const std::string before = m_choice->chosen();
            m_choice->offer(entries, m_wanted);
            if (before.empty() || before == shownRunKey || before != m_choice->chosen())
                showChosen();
        });
}

void TracePane::showChosen() {
    const Dataset& results = m_shown.data();
    const std::string key = m_choice->chosen();
    if (key.empty()) return m_view->showNothing();
    if (key == shownRunKey) return m_view->showRun(results.database, results.table.run());
    m_view->showImport(results.database, std::stoll(key));
}

}  // namespace hone
