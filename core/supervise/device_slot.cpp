#include "core/supervise/device_slot.h"

#include <fmt/core.h>

#include "core/supervise/scratch.h"

namespace hone {

DeviceSlot::DeviceSlot(std::filesystem::path scratch, std::function<void(const Message&)> deliver)
    : m_scratch(std::move(scratch)), m_deliver(std::move(deliver)) {
    restart();
}

void DeviceSlot::restart() {
    m_worker.reset();
    m_worker.emplace(m_scratch);
    m_deadline = {};
    for (const Message& message : m_setUp) m_worker->channel().send(message);
    if (inTrial()) m_worker->channel().send(m_trials.front());
}

void DeviceSlot::send(const Message& message) {
    if (std::holds_alternative<Trial>(message)) {
        m_trials.push_back(message);
        if (m_trials.size() > 1) return;
    } else if (!std::holds_alternative<Preload>(message)) {
        m_setUp.push_back(message);
    }
    m_worker->channel().send(message);
}

void DeviceSlot::handle(Message message) {
    if (const auto* deadline = std::get_if<Deadline>(&message)) {
        m_deadline = *deadline;
        m_sinceDeadline = {};
    } else if (auto* measurement = std::get_if<Measurement>(&message)) {
        measurement->log = m_worker->takeOutput();
        conclude(*measurement, measurement->status == Status::Crash);
    } else if (!std::holds_alternative<DeviceInfo>(message) || !std::exchange(m_opened, true)) {
        m_deliver(message);
    }
}

void DeviceSlot::lose(bool late) {
    constexpr int mostLosses = 3;
    const std::string end = m_worker->reap();
    // A kernel cannot raise SIGKILL or SIGTERM, and must not be blamed for them.
    const bool kernelsFault = late || (m_deadline.limit && end != "killed" && end != "terminated");
    if (!kernelsFault) {
        if (++m_losses > mostLosses) {
            throw Error(fmt::format("the device's worker keeps ending ({}). {}", end,
                                    m_worker->takeOutput()));
        }
        restart();
        return;
    }
    const Trial& trial = std::get<Trial>(m_trials.front());
    const bool inPass = trial.sampling.reps > 0 && m_deadline.limit > trial.timeout;
    const std::string lateness =
        inPass ? "its reps ran longer than " + formatDuration(*m_deadline.limit)
               : "a launch ran longer than " + formatDuration(trial.timeout);
    if (m_deadline.isReference) {
        throw Error("the reference failed: " + (late ? "it ran past ten times the timeout" : end));
    }
    Measurement lost{.status = late ? Status::Timeout : Status::Crash,
                     .message = late ? lateness : end,
                     .log = m_worker->takeOutput()};
    conclude(lost, true);
}

void DeviceSlot::conclude(const Measurement& measurement, bool spoilt) {
    // A driver may write files as it loads a kernel.
    if (measurement.status == Status::Crash || measurement.status == Status::LaunchError)
        requireRoom(m_scratch);
    m_trials.pop_front();
    m_deadline = {};
    m_losses = 0;
    m_deliver(measurement);
    if (spoilt) return restart();
    if (inTrial()) m_worker->channel().send(m_trials.front());
}

std::optional<Seconds> DeviceSlot::advance() {
    m_worker->drainOutput();
    while (std::optional<Message> message = m_worker->channel().receive())
        handle(std::move(*message));
    const bool late = m_deadline.limit && m_sinceDeadline.elapsed() > *m_deadline.limit;
    if (late || m_worker->channel().closed()) lose(late);
    if (!m_deadline.limit) return {};
    return *m_deadline.limit - m_sinceDeadline.elapsed();
}

void DeviceSlot::addInterests(std::vector<pollfd>& interests) const {
    m_worker->addInterests(interests);
}

}  // namespace hone
