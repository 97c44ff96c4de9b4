#include "app/gui/job_queue.h"

#include <QSysInfo>

#include "core/remote/device_name.h"

namespace hone {
namespace {

/// Whichever user or way reaches it; empty for this one.
QString machineOf(const std::string& device) {
    std::string place = DeviceName(device).place;
    if (place.starts_with(slurmPrefix)) place.erase(0, slurmPrefix.size());
    const QString name = QString::fromStdString(place).section('@', -1);
    const QString own = QSysInfo::machineHostName();
    return name == "localhost" || name == own || name == own.section('.', 0, 0) ? QString() : name;
}

}  // namespace

bool wouldDisturb(std::span<const std::string> one, std::span<const std::string> other,
                  const Inventory& inventory) {
    const auto gpuNamed = [&](const std::string& id) -> const DeviceInfo* {
        const auto found = std::ranges::find(inventory.devices, id, &DeviceInfo::id);
        return found == inventory.devices.end() || found->isCpu ? nullptr : &*found;
    };
    static const std::array<std::string, 1> automatic;
    if (one.empty()) one = automatic;
    if (other.empty()) other = automatic;
    for (const std::string& first : one) {
        const QString machine = machineOf(first);
        for (const std::string& second : other) {
            if (machineOf(second) != machine) continue;
            const DeviceInfo* ours = gpuNamed(first);
            const DeviceInfo* theirs = gpuNamed(second);
            if (ours == nullptr || theirs == nullptr || ours == theirs) return true;
            if (!ours->hardware.empty() && ours->hardware == theirs->hardware) return true;
        }
    }
    return false;
}

void JobQueue::add(std::unique_ptr<QueuedJob> job) {
    QueuedJob& queued = *m_jobs.emplace_back(std::move(job));
    connect(&queued, &QueuedJob::changed, this, &JobQueue::changed);
    // Queued, so that a job's end is reported before its successor's start.
    connect(&queued, &QueuedJob::changed, this, &JobQueue::startWhatCan, Qt::QueuedConnection);
    emit added(queued);
    emit changed();
    startWhatCan();
}

void JobQueue::setAllPaused(bool paused) {
    for (const auto& job : m_jobs) job->setPaused(paused);
}

void JobQueue::stopAll() {
    for (const auto& job : m_jobs) job->stop();
}

void JobQueue::removeEnded() {
    std::erase_if(m_jobs, [](const auto& job) { return job->hasEnded(); });
    emit changed();
}

void JobQueue::startWhatCan() {
    for (const auto& job : m_jobs) {
        if (job->state() != QueuedJob::State::Waiting) continue;
        const bool mustWait = std::ranges::any_of(m_jobs, [&](const auto& other) {
            const bool isAhead = other->isUnderWay() || (&other < &job && !other->hasEnded());
            return isAhead && job->usesDevices() && other->usesDevices() &&
                   wouldDisturb(job->devices(), other->devices(), m_inventory);
        });
        if (!mustWait) job->start();
    }
}

}  // namespace hone
