#pragma once

#include "app/gui/tune_job.h"

namespace hone {

/// Starts jobs in the order given, one at a time on each device and at once on different ones.
class JobQueue : public QObject {
    Q_OBJECT

public:
    using Jobs = std::vector<std::unique_ptr<TuneJob>>;

    /// Oldest first, with those that have ended.
    [[nodiscard]] const Jobs& jobs() const { return m_jobs; }
    /// The first job for which `holds` does; may be null.
    template <class Predicate>
    [[nodiscard]] TuneJob* find(Predicate holds) const {
        for (const auto& job : m_jobs) {
            if (std::invoke(holds, *job)) return job.get();
        }
        return nullptr;
    }
    [[nodiscard]] bool isIdle() const { return find(std::not_fn(&TuneJob::hasEnded)) == nullptr; }

    void add(JobRequest request);
    void setAllPaused(bool paused);
    void stopAll();
    void removeEnded();

signals:
    void added(hone::TuneJob& job);
    /// The list, or any job in it.
    void changed();

private:
    void startWhatCan();

    Jobs m_jobs;
};

}  // namespace hone
