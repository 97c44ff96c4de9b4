#include "app/gui/suite_job.h"

#include "core/analysis/suite_sheets.h"

namespace hone {

/// Lives on the suite's threads.
class SuiteJob::Messenger : public SuiteObserver {
public:
    explicit Messenger(SuiteJob& job) : m_job(&job) {}

    void progressed(std::size_t done, std::size_t total, const std::string& doing) override {
        m_job->post([job = m_job, done, total, what = QString::fromStdString(doing)] {
            job->m_progress =
                static_cast<double>(done) / static_cast<double>(std::max<std::size_t>(total, 1));
            job->m_activity =
                total == 0 ? what : tr("%1 of %2").arg(done).arg(total) + "  ·  " + what;
            emit job->changed();
        });
    }

    void resultArrived(const SuiteResult& /*result*/) override {
        m_job->post([job = m_job, isFirst = std::exchange(m_isFirst, false)] {
            job->m_hasResults = true;
            emit job->resultStored(isFirst);
        });
    }

    void noted(const std::string& note) override {
        m_job->post([job = m_job, note] { emit job->noted(QString::fromStdString(note)); });
    }

private:
    SuiteJob* m_job;
    bool m_isFirst = true;
};

SuiteJob::SuiteJob(const SuiteSelection& selection, SuiteOptions options)
    : QueuedJob(options.devices),
      m_options(std::move(options)),
      m_loading([this](const QString& message) { fail(message); }) {
    m_loading.start([selection] { return loadSuite(selection); },
                    [this](std::vector<SuiteEntry> entries) {
                        m_entries = std::move(entries);
                        setLoaded();
                    });
}

QString SuiteJob::title() const {
    return m_options.label.empty() ? tr("Suite")
                                   : tr("Suite, %1").arg(QString::fromStdString(m_options.label));
}

QueuedJob::Ending SuiteJob::work(Control& control) {
    create_directories(absolute(m_options.database).parent_path());
    Messenger messenger(*this);
    const SuiteRun run = runSuite(m_entries, m_options, messenger, control);
    if (control.stopped()) return {!run.results.empty(), "Stopped after " + summariseSuite({run})};
    // A wrong result is a finding, and shows in the table.
    if (run.failures.empty()) return {true, "The suite gave " + summariseSuite({run})};
    return {false, join(run.failures, "\n") + "\nIt kept " + summariseSuite({run})};
}

}  // namespace hone
