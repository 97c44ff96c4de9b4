#pragma once

#include <QString>
#include <functional>
#include <memory>

class QThreadPool;
template <class T>
class QFutureWatcher;

namespace hone {

/// Does one piece of work at a time off the GUI thread, and hands its result back on it. Work that
/// is still waiting is replaced by newer work, so a stream of requests never piles up. Nothing is
/// handed back once the job is destroyed.
class BackgroundJob {
public:
    /// `failed` gets the text of any exception that work throws. `pool` is for work that needs a
    /// thread of its own.
    explicit BackgroundJob(std::function<void(const QString&)> failed, QThreadPool* pool = nullptr);
    ~BackgroundJob();

    /// Calls `done(work())`, or just `done()` after work that has no result. `work` may outlive the
    /// job, so it must hold only values.
    template <class Work, class Done>
    void start(Work work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)]() -> Delivery {
            if constexpr (std::is_void_v<decltype(work())>) {
                work();
                return done;
            } else {
                auto result = std::make_shared<decltype(work())>(work());
                return [result, done] { done(std::move(*result)); };
            }
        });
    }

    /// Drops what is waiting, and the result of what is running.
    void cancel();

private:
    using Delivery = std::function<void()>;

    void enqueue(std::function<Delivery()> task);
    void startWaiting();
    void deliver();

    std::function<void(const QString&)> m_failed;
    QThreadPool* m_pool;
    std::unique_ptr<QFutureWatcher<Delivery>> m_watcher;
    std::function<Delivery()> m_waiting;
    bool m_running = false;
    bool m_cancelled = false;
};

}  // namespace hone
