#include "views/common/background_job.h"

#include <malloc.h>

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>
#include <utility>

namespace hone {
namespace {

QThreadPool* jobPool() {
    // Jobs also wait for drivers and disks, which must not hold up the others on a small machine.
    constexpr int enoughForEveryJob = 32;
    static QThreadPool* const pool = [] {
#ifdef M_ARENA_MAX
        // With a heap for each thread, each would keep the columns that it has freed.
        mallopt(M_ARENA_MAX, 2);
#endif
        QThreadPool::globalInstance()->setMaxThreadCount(enoughForEveryJob);
        return QThreadPool::globalInstance();
    }();
    return pool;
}

}  // namespace

BackgroundJob::BackgroundJob(std::function<void(const QString&)> failed, QThreadPool* pool)
    : m_failed(std::move(failed)),
      m_pool(pool != nullptr ? pool : jobPool()),
      m_watcher(std::make_unique<QFutureWatcher<Delivery>>()) {
    QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(),
                     [this] { deliver(); });
}

BackgroundJob::~BackgroundJob() = default;

void BackgroundJob::cancel() {
    m_waiting = nullptr;
    m_cancelled = true;
}

void BackgroundJob::enqueue(std::function<Delivery()> task) {
    m_waiting = std::move(task);
    startWaiting();
}

void BackgroundJob::startWaiting() {
    if (m_running || !m_waiting) return;
    m_running = true;
    m_cancelled = false;
    m_watcher->setFuture(QtConcurrent::run(
        m_pool, [task = std::exchange(m_waiting, nullptr), failed = m_failed]() -> Delivery {
            try {
                return task();
            } catch (const std::exception& error) {
                return [failed, text = QString::fromUtf8(error.what())] { failed(text); };
            }
        }));
}

void BackgroundJob::deliver() {
    const Delivery delivery = m_cancelled ? nullptr : m_watcher->result();
    m_running = false;
    startWaiting();
    if (delivery) delivery();
}

}  // namespace hone
