#include "app/gui/tune_job.h"

#include <QScopeGuard>
#include <QStringList>

#include "core/analysis/column.h"
#include "core/analysis/outcome.h"

namespace hone {
namespace {

using Loaded = std::variant<std::vector<SweepSize>, InputError>;

std::vector<std::string> devicesOf(const TuneOptions& options) {
    std::vector<std::string> devices = options.sharedWith;
    if (!options.device.empty()) devices.insert(devices.begin(), options.device);
    return devices;
}

Loaded loadSizes(const JobRequest& request) {
    try {
        if (request.sweptConstant.empty()) {
            return std::vector<SweepSize>{{{}, loadKernel(request.project, request.load)}};
        }
        return loadSweep(request.project, request.load, request.sweptConstant,
                         Expression(request.sweptValues));
    } catch (const InputError& problem) {
        return problem;
    }
}

}  // namespace

/// Lives on the tuning thread.
class TuneJob::Relay : public TuneObserver {
public:
    explicit Relay(TuneJob& job) : m_job(&job) {}

    void started(const Run& run) override {
        sendResults();
        m_results.emplace(run);
        m_job->post([job = m_job, table = m_results->snapshot()] {
            job->m_results = table;
            job->m_progress = {};
            if (job->devices().empty()) job->setDevices({table.run().device});
            emit job->runStarted();
            emit job->changed();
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
        sendResults();
        m_job->post([job = m_job, progress] {
            job->m_progress = progress;
            emit job->changed();
        });
    }

    void noted(const std::string& note) override {
        m_job->post([job = m_job, note] { emit job->noted(QString::fromStdString(note)); });
    }

    void sendResults() {
        if (!std::exchange(m_unsent, false)) return;
        m_job->post([job = m_job, table = m_results->snapshot()] {
            job->m_results = table;
            emit job->resultsChanged(table);
        });
    }

private:
    TuneJob* m_job;
    std::optional<ResultTableBuilder> m_results;
    bool m_unsent = false;
    std::chrono::steady_clock::time_point m_lastSent;
};

TuneJob::TuneJob(JobRequest request)
    : QueuedJob(devicesOf(request.tune)),
      m_request(std::move(request)),
      m_loading([this](const QString& message) { fail(message); }) {
    m_request.tune.database = defaultDatabase(m_request.project);
    m_loading.start([wanted = m_request] { return loadSizes(wanted); },
                    [this](Loaded loaded) {
                        if (const auto* problem = std::get_if<InputError>(&loaded))
                            return reject(*problem);
                        m_sizes = std::get<0>(std::move(loaded));
                        setLoaded();
                    });
}

QString TuneJob::title() const {
    std::string name = m_request.load.kernel;
    if (name.empty()) name = m_request.project.filename();
    if (!m_request.tune.label.empty()) name += ", " + m_request.tune.label;
    if (!m_request.sweptConstant.empty()) name += " over " + m_request.sweptConstant;
    return QString::fromStdString(name);
}

double TuneJob::progress() const {
    if (state() == State::Finished || m_progress.finalRound) return 1;
    const double share =
        static_cast<double>(m_progress.done) / std::max<std::uint64_t>(1, m_progress.total);
    // A time budget can end the run long before its total.
    const Seconds whole = m_progress.elapsed + m_progress.left.value_or(Seconds(INFINITY));
    return whole.count() > 0 ? std::max(share, m_progress.elapsed / whole) : share;
}

QString TuneJob::activity() const {
    if (m_progress.total == 0) return tr("Starting…");

    QStringList parts;
    const Run& run = m_results.run();
    if (!run.label.empty()) parts << QString::fromStdString(run.label);
    parts << (m_progress.finalRound
                  ? tr("Measuring the leaders again")
                  : tr("%1 of %2 tried").arg(m_progress.done).arg(m_progress.total));
    if (m_progress.best) {
        const double best = m_progress.best->metrics.at(run.objective);
        parts << tr("best %1").arg(
            QString::fromStdString(formatQuantity(best, objectiveColumn(run).unit)));
    }
    if (m_progress.left && !m_progress.finalRound) {
        parts << tr("%1 left").arg(QString::fromStdString(formatDuration(*m_progress.left)));
    }
    return parts.join("  ·  ");
}

QueuedJob::Ending TuneJob::work(Control& control) {
    post([this] { m_progress = {}; });
    Relay relay(*this);
    const auto sendLast = qScopeGuard([&relay] { relay.sendResults(); });
    if (m_request.sweptConstant.empty()) {
        const Summary summary = tune(m_sizes.front().kernel, m_request.tune, relay, control);
        return {!summary.winners.empty(), describeOutcome(summary)};
    }
    const SweepSummary summary = sweep(m_sizes, m_request.tune, relay, control);
    return {summary.overall.has_value(), describeOutcome(summary)};
}

}  // namespace hone
