#pragma once

#include <QObject>
#include <thread>

#include "core/analysis/result_table.h"
#include "core/project/load.h"
#include "core/schedule/tune.h"

namespace hone {

/// Runs tune() on a thread of its own. Results are collected there, and reach the GUI thread a few
/// times a second as whole tables, however fast they come.
class TuneRunner : public QObject {
    Q_OBJECT

public:
    struct Request {
        std::filesystem::path project;
        LoadOptions load;
        TuneOptions tune;
    };

    enum class State : std::uint8_t { Idle, Running, Paused, Stopping };

    /// Stops a run and waits for it.
    ~TuneRunner() override;

    [[nodiscard]] State state() const { return m_state; }
    /// Only when idle.
    void start(Request request);
    void setPaused(bool paused);
    void stop();

signals:
    void stateChanged(hone::TuneRunner::State state);
    void started(const hone::ResultTable& table, const std::filesystem::path& database);
    void resultsChanged(const hone::ResultTable& table);
    void progressed(const hone::Progress& progress);
    void noted(const QString& note);
    /// Each run ends in one of these three.
    void finished(const hone::Summary& summary);
    void rejected(const hone::InputError& problem);
    void failed(const QString& message);

private:
    class Relay;

    void work(const Request& request);
    /// Calls `action` on the GUI thread.
    void post(std::function<void()> action);
    void setState(State state);

    State m_state = State::Idle;
    std::unique_ptr<Control> m_control;
    std::jthread m_thread;
};

}  // namespace hone
