#include "core/supervise/compile_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "core/compile/batch.h"
#include "core/supervise/scratch.h"

namespace hone {
namespace {

constexpr double largestBatch = 32;
/// NVRTC's fixed cost is about 40 ms a program. Beyond these, batching would gain little and could
/// make stragglers.
constexpr Seconds slowBuild{0.2};
constexpr Seconds longestBatch{0.8};
constexpr Seconds shortestBatch{0.15};
/// Linux leaves a child stopped if it is frozen and thawed while being forked, so thaws repeat.
constexpr Seconds thawInterval{0.5};

/// A compiler whose own child is killed, such as for want of memory, reports a plain error.
bool blamesSignal(const Built& built) {
    return std::ranges::any_of(
        std::array{"signal terminated program", "terminated with signal", "died due to signal",
                   "unable to execute command", "Killed\n"},
        [log = built.log + "\n"](const char* words) {
            return log.find(words) != std::string::npos;
        });
}

}  // namespace

CompilePool::CompilePool(DeviceInfo device, unsigned workers, const BinaryCache& cache,
                         std::filesystem::path scratch, std::function<void(const Built&)> deliver)
    : m_device(std::move(device)),
      m_cache(cache),
      m_scratch(std::move(scratch)),
      m_deliver(std::move(deliver)),
      m_slots(workers),
      m_batchLimit(largestBatch) {}

CompilePool::~CompilePool() {
    // All die at once, instead of each in its turn.
    for (const Slot& slot : m_slots) {
        if (slot.worker) slot.worker->signal(SIGKILL);
    }
}

void CompilePool::submit(Build build) {
    std::optional<Built> cached = build.wantAssembly ? std::nullopt : m_cache.find(build.key);
    if (cached && !(build.alone && cached->binary.byShortcut)) {
        cached->alone = build.alone;
        m_deliver(*cached);
        return;
    }
    const auto place =
        build.urgent ? std::ranges::find(m_queue, false, &Build::urgent) : m_queue.end();
    m_queue.insert(place, std::move(build));
}

void CompilePool::cancel() {
    m_queue.clear();
    for (Slot& slot : m_slots) {
        if (!std::exchange(slot.builds, {}).empty()) slot.worker.reset();
    }
}

void CompilePool::setFrozen(bool frozen) {
    if (frozen == m_frozen.has_value()) return;
    for (Slot& slot : m_slots) {
        if (slot.worker) slot.worker->signal(frozen ? SIGSTOP : SIGCONT);
        if (!frozen) slot.frozenFor += m_frozen->elapsed();
    }
    m_frozen = frozen ? std::optional(Stopwatch()) : std::nullopt;
}

double CompilePool::batchSize() const {
    if (m_builds == 0) return 1;
    const Seconds each = m_compiling / m_builds;
    // Towards the end of the queue batches shrink, so that all workers finish together.
    const double share =
        static_cast<double>(m_queue.size()) / (1.5 * static_cast<double>(m_slots.size()));
    return each > slowBuild ? 1
                            : std::min({longestBatch / each, m_batchLimit,
                                        std::max(share, shortestBatch / each)});
}

std::vector<Build> CompilePool::takeBatch() {
    const double wanted = batchSize();
    std::vector<Build> batch{std::move(m_queue.front())};
    m_queue.pop_front();
    if (!canShareProgram(batch.front(), batch.front()) || batch.front().urgent) return batch;
    for (auto at = m_queue.begin();
         at != m_queue.end() && static_cast<double>(batch.size() + 1) <= wanted;) {
        if (!canShareProgram(batch.front(), *at)) {
            ++at;
            continue;
        }
        batch.push_back(std::move(*at));
        at = m_queue.erase(at);
    }
    return batch;
}

void CompilePool::start(Slot& slot) {
    if (!slot.worker) {
        slot.worker.emplace(m_scratch / fmt::format("compile-{}", &slot - m_slots.data()));
        slot.worker->channel().send(m_device);
    }
    slot.builds = takeBatch();
    slot.worker->channel().send(Batch{slot.builds});
    slot.busy = {};
    slot.frozenFor = {};
}

void CompilePool::finish(Slot& slot, std::vector<Built> results) {
    std::vector<Build> builds = std::exchange(slot.builds, {});
    const Seconds share = slot.worked() / builds.size();
    const bool failed = results.front().status != Status::Ok;
    if (failed) requireRoom(m_scratch);
    if (failed && blamesSignal(results.front())) results.front().status = Status::Crash;
    m_batchLimit = failed && builds.size() > 1
                       ? m_batchLimit / 2
                       : std::min(largestBatch, m_batchLimit + (failed ? 0 : 0.1));
    if (!failed && !builds.front().urgent) {
        m_compiling += Seconds(results.front().seconds);
        m_builds += builds.size();
    }
    // What fails in a batch, or with a worker that someone killed, gets one plain try.
    const bool retry =
        builds.size() > 1 || (results.front().status == Status::Crash && !builds.front().retried);
    for (std::size_t at = 0; at < builds.size(); ++at) {
        if (failed && retry) {
            builds[at].retried = true;
            m_queue.push_front(std::move(builds[at]));
            continue;
        }
        Built& built = results[at];
        built.key = builds[at].key;
        built.alone = builds[at].alone;
        built.seconds = share.count();
        built.batchSize = builds.size();
        built.worker = &slot - m_slots.data();

        if (failed && built.message.empty()) built.message = firstError(built.log);
        built.message.resize(std::min(built.message.size(), longestLog));
        built.log.resize(std::min(built.log.size(), longestLog));
        m_deliver(built);
        built.assembly.clear();
        if (!failed) m_cache.store(std::move(built));
    }
}

void CompilePool::collect(Slot& slot) {
    Worker& worker = *slot.worker;
    worker.drainOutput();
    if (std::optional<Message> message = worker.channel().receive()) {
        if (const auto* failure = std::get_if<Failure>(&*message)) failure->raise();
        worker.takeOutput();
        finish(slot, std::move(std::get<BatchBuilt>(*message).results));
        return;
    }
    const bool late = !slot.builds.empty() && slot.worked() > slot.builds.front().timeout;
    if (!late && !worker.channel().closed()) return;
    const std::string end = worker.reap();
    const Built lost{.status = late ? Status::Timeout : Status::Crash,
                     .message = late ? "compiling took longer than " +
                                           formatDuration(slot.builds.front().timeout)
                                     : "the compiler crashed: " + end,
                     .log = worker.takeOutput()};
    slot.worker.reset();
    if (!slot.builds.empty()) finish(slot, {lost});
}

std::optional<Seconds> CompilePool::advance() {
    if (m_frozen) return {};
    for (Slot& slot : m_slots) {
        if (slot.worker) collect(slot);
    }
    std::optional<Seconds> soonest;
    for (Slot& slot : m_slots) {
        if (slot.builds.empty() && !m_queue.empty()) start(slot);
        if (slot.builds.empty()) continue;
        Seconds left = slot.builds.front().timeout - slot.worked();
        if (slot.frozenFor > Seconds(0)) {
            slot.worker->signal(SIGCONT);
            left = std::min(left, thawInterval);
        }
        soonest = std::min(soonest.value_or(left), left);
    }
    return soonest;
}

void CompilePool::addInterests(std::vector<pollfd>& interests) const {
    for (const Slot& slot : m_slots) {
        if (slot.worker && !m_frozen) slot.worker->addInterests(interests);
    }
}

}  // namespace hone
