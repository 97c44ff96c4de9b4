#include "app/gui/tune_runner.h"

namespace hone {

/// Lives on the tuning thread.
class TuneRunner::Relay : public TuneObserver {
public:
    Relay(TuneRunner& runner, std::filesystem::path database)
        : m_runner(&runner), m_database(std::move(database)) {}

    void started(const Run& run) override {
        m_results.emplace(run);
        m_runner->post([runner = m_runner, table = m_results->snapshot(), database = m_database] {
            emit runner->started(table, database);
        });
    }

    void resultArrived(const Result& result, const ResultDetail& /*detail*/) override {
        m_results->put(result);
        m_unsent = true;
    }

    void progressed(const Progress& progress) override {
        // Drawing more often would take the processor from compilers, and from a CPU's kernels.
        constexpr Seconds interval{0.25};
        const auto now = std::chrono::steady_clock::now();
        if (now - m_lastSent < interval) return;
        m_lastSent = now;
        if (m_unsent) sendResults();
        m_runner->post([runner = m_runner, progress] { emit runner->progressed(progress); });
    }

    void noted(const std::string& note) override {
        m_runner->post(
            [runner = m_runner, note] { emit runner->noted(QString::fromStdString(note)); });
    }

    void sendResults() {
        if (!m_results) return;
        m_unsent = false;
        m_runner->post([runner = m_runner, table = m_results->snapshot()] {
            emit runner->resultsChanged(table);
        });
    }

private:
    TuneRunner* m_runner;
    std::filesystem::path m_database;
    std::optional<ResultTableBuilder> m_results;
    bool m_unsent = false;
    std::chrono::steady_clock::time_point m_lastSent;
};

TuneRunner::~TuneRunner() {
    if (m_control) m_control->stop();
}

void TuneRunner::start(Request request) {
    if (m_state != State::Idle) return;
    if (request.tune.database.empty()) request.tune.database = defaultDatabase(request.project);
    m_control = std::make_unique<Control>();
    m_thread = std::jthread([this, request = std::move(request)] { work(request); });
    setState(State::Running);
}

void TuneRunner::setPaused(bool paused) {
    if (m_state != State::Running && m_state != State::Paused) return;
    m_control->setPaused(paused);
    setState(paused ? State::Paused : State::Running);
}

void TuneRunner::stop() {
    if (m_state == State::Idle) return;
    m_control->stop();
    setState(State::Stopping);
}

void TuneRunner::work(const Request& request) {
    Relay relay(*this, request.tune.database);
    std::function<void()> report;
    try {
        const Kernel kernel = loadKernel(request.project, request.load);
        report = [this, summary = tune(kernel, request.tune, relay, *m_control)] {
            emit finished(summary);
        };
    } catch (const InputError& problem) {
        report = [this, problem] { emit rejected(problem); };
    } catch (const std::exception& error) {
        report = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
    }
    relay.sendResults();
    post([this, report] {
        m_thread.join();
        report();
        setState(State::Idle);
    });
}

void TuneRunner::post(std::function<void()> action) {
    QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection);
}

void TuneRunner::setState(State state) {
    m_state = state;
    emit stateChanged(state);
}

}  // namespace hone
