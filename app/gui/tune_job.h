#pragma once

#include "app/gui/queued_job.h"
#include "core/analysis/result_table.h"
#include "core/schedule/sweep.h"
#include "views/common/background_job.h"

namespace hone {

struct JobRequest {
    std::filesystem::path project;
    LoadOptions load;
    TuneOptions tune;
    /// For a sweep: a constant, and an expression that lists its values.
    std::string sweptConstant;
    std::string sweptValues;
};

/// A search or a sweep, on one device or shared among several. It reads its files when it is made,
/// so later edits don't reach it. Results reach the GUI thread a few times a second as whole
/// tables, however fast they come. Resumed, it reuses them.
class TuneJob : public QueuedJob {
    Q_OBJECT

public:
    explicit TuneJob(JobRequest request);
    ~TuneJob() override { stopAndWait(); }

    [[nodiscard]] const JobRequest& request() const { return m_request; }
    /// Of its latest run.
    [[nodiscard]] const ResultTable& results() const { return m_results; }

    [[nodiscard]] QString title() const override;
    [[nodiscard]] double progress() const override;
    [[nodiscard]] bool hasResults() const override { return !m_results.run().uuid.empty(); }

signals:
    /// Once for each run of a sweep.
    void runStarted();
    void resultsChanged(const hone::ResultTable& table);

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override;

private:
    class Relay;

    JobRequest m_request;
    /// One, unless it is a sweep; none while loading.
    std::vector<SweepSize> m_sizes;
    ResultTable m_results;
    Progress m_progress;
    BackgroundJob m_loading;
};

}  // namespace hone
