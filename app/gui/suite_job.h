#pragma once

#include "app/gui/queued_job.h"
#include "core/suite/run_suite.h"
#include "views/common/background_job.h"

namespace hone {

/// A suite run. It reads its files when it is made. Resumed, it starts another run.
class SuiteJob : public QueuedJob {
    Q_OBJECT

public:
    SuiteJob(const SuiteSelection& selection, SuiteOptions options);
    ~SuiteJob() override { stopAndWait(); }

    [[nodiscard]] const std::filesystem::path& database() const { return m_options.database; }
    [[nodiscard]] QString title() const override;
    [[nodiscard]] double progress() const override {
        return state() == State::Finished ? 1 : m_progress;
    }
    [[nodiscard]] bool hasResults() const override { return m_hasResults; }

signals:
    /// Another result is in the database.
    void resultStored(bool isFirst);

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override { return m_activity; }

private:
    class Messenger;

    SuiteOptions m_options;
    std::vector<SuiteEntry> m_entries;
    double m_progress = 0;
    QString m_activity = tr("Starting…");
    bool m_hasResults = false;
    BackgroundJob m_loading;
};

}  // namespace hone
