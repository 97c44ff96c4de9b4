#pragma once

#include <QObject>
#include <memory>
#include <thread>

#include "core/schedule/control.h"

namespace hone {

/// Work that waits its turn for some devices, and then runs on a thread of its own.
class QueuedJob : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t {
        Loading,
        Waiting,
        Running,
        Paused,
        Stopping,
        Stopped,
        Finished,
        Failed,
    };

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] bool hasEnded() const { return m_state >= State::Stopped; }
    /// It holds its devices.
    [[nodiscard]] bool isUnderWay() const { return m_state >= State::Running && !hasEnded(); }
    [[nodiscard]] bool canPause() const {
        return isUnderWay() && m_state != State::Stopping && usesDevices();
    }
    [[nodiscard]] bool canStop() const { return m_state < State::Stopping; }
    /// Empty while an automatic choice is yet to be made.
    [[nodiscard]] const std::vector<std::string>& devices() const { return m_devices; }

    [[nodiscard]] virtual QString title() const = 0;
    /// From 0 to 1.
    [[nodiscard]] virtual double progress() const = 0;
    [[nodiscard]] virtual bool hasResults() const = 0;
    /// One that uses none neither waits nor is waited for.
    [[nodiscard]] virtual bool usesDevices() const { return true; }
    /// How far it is; once it has ended, a few lines on the outcome.
    [[nodiscard]] QString status() const;

    /// Only when waiting.
    void start();
    void setPaused(bool paused);
    void stop();
    /// Makes a stopped job wait again.
    void resume();

signals:
    void changed();
    void noted(const QString& note);
    /// Comes before ended().
    void rejected(const hone::InputError& problem);
    void ended();

protected:
    struct Ending {
        bool succeeded = false;
        std::string text;
    };

    /// It is loading until setLoaded().
    explicit QueuedJob(std::vector<std::string> devices) : m_devices(std::move(devices)) {}

    /// Called on the job's thread. What it throws ends the job.
    virtual Ending work(Control& control) = 0;
    /// The status while it runs.
    [[nodiscard]] virtual QString activity() const = 0;

    /// For a subclass's destructor, since work() uses its members.
    void stopAndWait();
    /// Calls `action` on the GUI thread.
    void post(std::function<void()> action);
    void setLoaded();
    void setDevices(std::vector<std::string> devices) { m_devices = std::move(devices); }
    void fail(const QString& message);
    void reject(const InputError& problem);

private:
    void run();
    void setState(State state);
    void end(State state, const QString& outcome);

    std::vector<std::string> m_devices;
    State m_state = State::Loading;
    bool m_loaded = false;
    QString m_outcome;
    std::unique_ptr<Control> m_control;
    std::jthread m_thread;
};

}  // namespace hone
