#include "app/gui/queued_job.h"

namespace hone {

QString QueuedJob::status() const {
    if (hasEnded()) return m_outcome;
    if (!isUnderWay()) return tr("Waiting");
    if (m_state == State::Paused) return tr("Paused");
    return m_state == State::Stopping ? tr("Stopping…") : activity();
}

void QueuedJob::start() {
    m_control = std::make_unique<Control>();
    m_thread = std::jthread([this] { run(); });
    setState(State::Running);
}

void QueuedJob::setPaused(bool paused) {
    if (!canPause()) return;
    m_control->setPaused(paused);
    setState(paused ? State::Paused : State::Running);
}

void QueuedJob::stop() {
    if (!canStop()) return;
    if (!isUnderWay()) return end(State::Stopped, tr("Stopped before it began."));
    m_control->stop();
    setState(State::Stopping);
}

void QueuedJob::resume() {
    if (m_state == State::Stopped) setState(m_loaded ? State::Waiting : State::Loading);
}

void QueuedJob::stopAndWait() {
    if (!m_thread.joinable()) return;
    m_control->stop();
    m_thread.join();
}

void QueuedJob::post(std::function<void()> action) {
    QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection);
}

void QueuedJob::setLoaded() {
    m_loaded = true;
    if (m_state == State::Loading) setState(State::Waiting);
}

void QueuedJob::fail(const QString& message) {
    end(State::Failed, message);
}

void QueuedJob::reject(const InputError& problem) {
    emit rejected(problem);
    fail(QString::fromUtf8(problem.what()));
}

void QueuedJob::run() {
    std::function<void()> report = [this] { end(State::Stopped, tr("Stopped.")); };
    try {
        const Ending ending = work(*m_control);
        const QString text = QString::fromStdString(ending.text);
        const bool stopped = m_control->stopped();
        if (ending.succeeded) {
            report = [=, this] { end(stopped ? State::Stopped : State::Finished, text); };
        } else if (!stopped) {
            report = [this, text] { fail(text); };
        }
    } catch (const InputError& problem) {
        report = [this, problem] { reject(problem); };
    } catch (const std::exception& error) {
        if (dynamic_cast<const hone::Stopped*>(&error) == nullptr)
            report = [this, message = QString::fromUtf8(error.what())] { fail(message); };
    }
    post([this, report] {
        m_thread.join();
        report();
    });
}

void QueuedJob::setState(State state) {
    m_state = state;
    emit changed();
}

void QueuedJob::end(State state, const QString& outcome) {
    m_outcome = outcome;
    setState(state);
    emit ended();
}

}  // namespace hone
