#pragma once

#include <functional>

#include "core/base/stopwatch.h"
#include "core/schedule/machine.h"
#include "core/schedule/planner.h"

namespace hone {

struct Job {
    Planner* planner = nullptr;
    Plan plan;
    /// See Sampling.
    std::optional<unsigned> samples;
    std::optional<bool> warmCache;
    unsigned warmUps = 1;
    /// It has passed before, and is now only timed, in the order of submission.
    bool proven = false;
    bool wantInputs = false;
    bool wantOutputs = false;
    bool wantSteps = false;
    bool wantChecksum = false;
    Probes probes;
    /// Its energy matters only if it could reach the front.
    bool mayPassOverEnergy = false;
    /// It has already failed on another device.
    bool secondOpinion = false;
};

/// What a trial should know of the results before it. It is asked at the last moment.
struct Standard {
    /// Sampling::best.
    double bestTime = unknown;
    /// Probes::front.
    std::vector<std::array<double, 2>> front;
    /// Under a majority vote: the camps, the leading one first, each with one of its members.
    std::vector<std::pair<std::int64_t, Configuration>> peers;
    /// The vote is over, so it must agree with them.
    bool settled = false;
};

struct Finished {
    Job job;
    Built built;
    /// Its status and message are the job's, wherever it failed.
    Measurement measurement;
    Standard standard;
    std::string device;
    /// Since the measurement came.
    Stopwatch age;
};

/// Takes jobs through the compile pool and then, one at a time, through the device.
class Pipeline {
public:
    struct Hooks {
        std::function<Standard(const Configuration&)> standard = [](const Configuration&) {
            return Standard();
        };
        std::function<void(const std::string&)> note = [](const std::string&) {};
        /// For each build that was compiled, not cached.
        std::function<void(const Built&)> compiled = [](const Built&) {};
    };

    /// Starts a supervisor, and opens the device on it.
    Pipeline(Control& control, const OpenDevice& request, Hooks hooks);

    [[nodiscard]] const DeviceInfo& device() const { return m_device; }
    Machine& machine() { return m_machine; }
    /// A trial has begun whose result has not been returned.
    [[nodiscard]] bool busy() const { return !m_running.empty() || !m_finished.empty(); }

    void submit(Job job);
    /// Starts the builds that a job will need.
    void compileAhead(const Job& job);
    void awaitBuilds();
    /// Waits for a build, and keeps it.
    const Built& require(const Build& build);
    /// Jobs that were submitted and not yet returned.
    [[nodiscard]] std::size_t pending() const { return m_pending; }
    /// A job that has finished, if there is one. It starts a trial only if it may.
    std::optional<Finished> poll(bool mayStart = true);
    /// Submits a job and waits for it. No other may be pending.
    Finished run(Job job);
    /// Drops every job that is not yet on the device, and returns their configurations.
    std::vector<Configuration> cancel();

private:
    /// A build's key, and whether it was asked for alone.
    using Request = std::pair<Hash, bool>;

    void enqueue(Job job);
    void requestSupport(const Job& job);
    void preload(const Job& job);
    void request(const Build& build);
    Launch referenceLaunch(const Planner& planner, const Plan& plan, const Program& program);
    /// Whether the next trial may start while the caller stores this result.
    [[nodiscard]] bool canOverlap(const Finished& finished) const;
    [[nodiscard]] bool canSendAhead() const;
    void sendFile(const Hash& hash, const Bytes& content);
    bool isKept(const Hash& hash);
    void dispatch();
    /// False if no message came.
    bool pump(std::optional<Seconds> limit);
    void accept(const Built& built);
    void admit(Job job, const Built& built);
    void accept(Measurement measurement);
    std::string refusalOf(const Job& job, const Binary& binary);

    Machine m_machine;
    DeviceInfo m_device;
    Hooks m_hooks;
    std::set<Hash> m_sentFiles;
    Build m_helpers;
    std::size_t m_pending = 0;
    std::map<Request, std::vector<Job>> m_building;
    /// The builds that trials depend on; empty while they are being made.
    std::map<Hash, std::optional<Built>> m_required;
    std::deque<Finished> m_ready;
    std::deque<Finished> m_running;
    /// To a distant device, as many trials are sent ahead as it does in a round trip.
    Seconds m_roundTrip{};
    Seconds m_lastTrial{1};
    std::optional<bool> m_fileIsKept;
    bool m_comparesWithPeers = false;
    bool m_preloaded = false;
    std::deque<Finished> m_finished;
    /// Those of which some configuration has fitted its signature.
    std::set<const Planner*> m_fitted;
};

}  // namespace hone
