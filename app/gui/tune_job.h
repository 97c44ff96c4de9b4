#pragma once

#include <QObject>
#include <thread>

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

/// A search or a sweep on one device, on a thread of its own. It reads its files when it is made,
/// so later edits don't reach it. Results reach the GUI thread a few times a second as whole
/// tables, however fast they come.
class TuneJob : public QObject {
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

    explicit TuneJob(JobRequest request);
    /// Stops it and waits for it.
    ~TuneJob() override;

    [[nodiscard]] const JobRequest& request() const { return m_request; }
    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] bool hasEnded() const { return m_state >= State::Stopped; }
    /// It holds its device.
    [[nodiscard]] bool isUnderWay() const { return m_state >= State::Running && !hasEnded(); }
    [[nodiscard]] bool canPause() const { return isUnderWay() && m_state != State::Stopping; }
    [[nodiscard]] bool canStop() const { return m_state < State::Stopping; }
    /// Empty while an automatic choice is yet to be made.
    [[nodiscard]] const std::string& device() const { return m_device; }
    /// Of its latest run.
    [[nodiscard]] const ResultTable& results() const { return m_results; }

    /// From 0 to 1.
    [[nodiscard]] double progress() const;
    /// How far it is and the time left; once it has ended, a few lines on the outcome.
    [[nodiscard]] QString status() const;

    /// Only when waiting.
    void start();
    void setPaused(bool paused);
    void stop();
    /// Makes a stopped job wait again. It will reuse its results.
    void resume();

signals:
    void changed();
    /// Once for each run of a sweep.
    void runStarted();
    void resultsChanged(const hone::ResultTable& table);
    void noted(const QString& note);
    /// Comes before ended().
    void rejected(const hone::InputError& problem);
    void ended();

private:
    class Relay;

    void work();
    /// Calls `action` on the GUI thread.
    void post(std::function<void()> action);
    void setState(State state);
    void end(State state, const std::string& outcome);
    void reject(const InputError& problem);

    JobRequest m_request;
    std::string m_device;
    /// One, unless it is a sweep; none while loading.
    std::vector<SweepSize> m_sizes;
    State m_state = State::Loading;
    ResultTable m_results;
    Progress m_progress;
    QString m_outcome;
    BackgroundJob m_loading;
    std::unique_ptr<Control> m_control;
    std::jthread m_thread;
};

}  // namespace hone
