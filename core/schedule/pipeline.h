#pragma once

#include <functional>

#include "core/schedule/machine.h"
#include "core/schedule/planner.h"

namespace hone {

struct Job {
    Plan plan;
    /// Only time it, this often; see Sampling::count.
    std::optional<unsigned> samples;
    std::optional<bool> warmCache;
    bool wantInputs = false;
    bool wantOutputs = false;
};

struct Finished {
    Job job;
    Built built;
    /// Its status and message are the job's, wherever it failed.
    Measurement measurement;
};

/// What a trial should know of the results before it. It is asked at the last moment.
struct Standard {
    /// Sampling::best.
    double bestTime = unknown;
    /// Under a majority vote: a member of each camp, the leading one first.
    std::vector<Configuration> peers;
    /// The vote is over, so it must agree with them.
    bool settled = false;
};

/// Takes jobs through the compile pool and then, one at a time, through the device.
class Pipeline {
public:
    struct Hooks {
        std::function<Standard(const Configuration&)> standard;
        std::function<void(const std::string&)> note;
        /// For each build that was compiled, not cached.
        std::function<void(const Built&)> compiled;
    };

    Pipeline(Machine& machine, Planner& planner, Hooks hooks);

    void submit(Job job);
    /// Jobs that were submitted and not yet returned.
    [[nodiscard]] std::size_t pending() const { return m_pending; }
    /// The next job to finish, unless `limit` passes first.
    std::optional<Finished> next(Seconds limit);
    /// Submits a job and waits for it. No other may be pending.
    Finished run(Job job);
    /// Drops every job that is not yet on the device, and returns their configurations.
    std::vector<Configuration> cancel();

private:
    /// A build's key, and whether it was asked for alone.
    using Request = std::pair<Hash, bool>;

    void enqueue(Job job);
    /// Waits for a build that trials depend on.
    const Built& require(const Build& build);
    void request(const Build& build);
    Launch referenceLaunch(const Plan& plan, const Program& program);
    /// Whether the next trial may start while the caller stores this result.
    [[nodiscard]] bool canOverlap(const Finished& finished) const;
    void dispatch();
    void pump(std::optional<Seconds> limit);
    void accept(const Built& built);
    void accept(Measurement measurement);
    std::string refusalOf(const Job& job, const Binary& binary);

    Machine& m_machine;
    Planner& m_planner;
    Hooks m_hooks;
    Build m_helpers;
    std::size_t m_pending = 0;
    std::map<Request, std::vector<Job>> m_building;
    /// The builds that trials depend on; empty while they are being made.
    std::map<Hash, std::optional<Built>> m_required;
    std::deque<Finished> m_ready;
    std::optional<Finished> m_running;
    bool m_comparesWithPeers = false;
    std::deque<Finished> m_finished;
    bool m_signatureHasFitted = false;
};

}  // namespace hone
