#include "app/gui/job_queue.h"

namespace hone {
namespace {

/// An automatic choice could turn out to be any device.
bool mayShareDevice(const TuneJob& one, const TuneJob& other) {
    return one.device().empty() || other.device().empty() || one.device() == other.device();
}

}  // namespace

void JobQueue::add(JobRequest request) {
    TuneJob& job = *m_jobs.emplace_back(std::make_unique<TuneJob>(std::move(request)));
    connect(&job, &TuneJob::changed, this, &JobQueue::changed);
    // Queued, so that a job's end is reported before its successor's start.
    connect(&job, &TuneJob::changed, this, &JobQueue::startWhatCan, Qt::QueuedConnection);
    emit added(job);
    emit changed();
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
        if (job->state() != TuneJob::State::Waiting) continue;
        const bool mustWait = std::ranges::any_of(m_jobs, [&](const auto& other) {
            const bool isAhead = other->isUnderWay() || (&other < &job && !other->hasEnded());
            return isAhead && mayShareDevice(*job, *other);
        });
        if (!mustWait) job->start();
    }
}

}  // namespace hone
