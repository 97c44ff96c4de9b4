#include <QStackedWidget>

#include "app/gui/import_job.h"
#include "app/gui/live_compiler.h"
#include "app/gui/main_window.h"
#include "app/gui/panes.h"
#include "app/gui/profile_job.h"
#include "app/gui/run_bar.h"
#include "app/gui/suite_page.h"
#include "views/power/trace_pane.h"

namespace hone {

void MainWindow::profileResult(Row row) {
    std::optional<RepeatedResult> result = toRepeat(row, tr("to profile this result on"));
    if (!result) return;
    const Status status = m_shown.data().table.outcome(row).status;
    if (status != Status::Ok) {
        return reportFailure(tr("Only a correct result can be profiled, and #%1 is '%2'.")
                                 .arg(row + 1)
                                 .arg(QString::fromStdString(std::string(nameOf(status)))));
    }
    m_compiler->trust();
    m_queue.add(std::make_unique<ProfileJob>(std::move(*result), m_runBar->allowsClockChanges()));
}

void MainWindow::importTrace(const std::filesystem::path& trace) {
    m_queue.add(std::make_unique<ImportJob>(trace, m_project.isOpen()
                                                       ? defaultDatabase(m_project.reading().file)
                                                       : ownTraceDatabase()));
}

void MainWindow::offerStored(const ExplainingJob::Stored& stored) {
    const bool isWanted = stored.database == m_shown.data().database ||
                          (!m_project.isOpen() && stored.database == ownTraceDatabase());
    if (isWanted && !m_closing) showStored(stored);
}

void MainWindow::showStored(const ExplainingJob::Stored& stored) {
    if (stored.database != m_shown.data().database) return openDatabase(stored);
    if (m_centre->currentWidget() == m_suitePage)
        showPage(m_behindSuite.first, m_behindSuite.second);
    if (stored.timeline != 0) {
        m_trace->showImport(stored.timeline);
        return m_panes->turnTo("trace", "Trace");
    }
    m_profile.show(stored.profile);
    m_panes->turnTo("diagnosis", "Diagnose");
}

}  // namespace hone
