#pragma once

#include <span>

#include "app/gui/queued_job.h"
#include "core/measure/device_info.h"

namespace hone {

/// Whether jobs on these devices cannot run at once: on one machine, they have hardware in common,
/// or one is on a CPU, whose times the other's compilers would disturb. An unknown device could be
/// any of its machine's, and no device any of this machine's.
bool wouldDisturb(std::span<const std::string> one, std::span<const std::string> other,
                  const Inventory& inventory);

/// Starts jobs in the order given, and at once where they don't disturb each other.
class JobQueue : public QObject {
    Q_OBJECT

public:
    using Jobs = std::vector<std::unique_ptr<QueuedJob>>;

    explicit JobQueue(const Inventory& inventory) : m_inventory(inventory) {}

    /// Oldest first, with those that have ended.
    [[nodiscard]] const Jobs& jobs() const { return m_jobs; }
    /// The first job of a kind for which `holds` does; may be null.
    template <class Kind = QueuedJob, class Predicate>
    [[nodiscard]] Kind* find(Predicate holds) const {
        for (const auto& each : m_jobs) {
            auto* job = qobject_cast<Kind*>(each.get());
            if (job != nullptr && std::invoke(holds, *job)) return job;
        }
        return nullptr;
    }
    [[nodiscard]] bool isIdle() const { return find(std::not_fn(&QueuedJob::hasEnded)) == nullptr; }

    void add(std::unique_ptr<QueuedJob> job);
    void setAllPaused(bool paused);
    void stopAll();
    void removeEnded();

signals:
    void added(hone::QueuedJob& job);
    /// The list, or any job in it.
    void changed();

private:
    void startWhatCan();

    const Inventory& m_inventory;
    Jobs m_jobs;
};

}  // namespace hone
