#pragma once

#include <functional>

#include "core/base/stopwatch.h"
#include "core/supervise/process.h"

namespace hone {

/// One device's worker. It enforces the worker's deadlines, and replaces it when it is lost.
class DeviceSlot {
public:
    DeviceSlot(std::filesystem::path scratch, std::function<void(const Message&)> deliver);

    /// Passes on a ListDevices, OpenDevice, DataFile, Preload or Trial.
    void send(const Message& message);
    [[nodiscard]] bool inTrial() const { return !m_trials.empty(); }

    /// Takes in what the worker says. Returns how soon it must be called again.
    std::optional<Seconds> advance();
    void addInterests(std::vector<pollfd>& interests) const;

private:
    void handle(Message message);
    void lose(bool late);
    void restart();
    void conclude(const Measurement& measurement, bool spoilt);

    std::filesystem::path m_scratch;
    std::function<void(const Message&)> m_deliver;
    std::optional<Worker> m_worker;
    /// What a new worker must be told again.
    std::vector<Message> m_setUp;
    /// The worker has the first. A distant client sends ahead.
    std::deque<Message> m_trials;
    bool m_opened = false;
    /// Workers lost since the last measurement, through no kernel's fault.
    int m_losses = 0;
    Deadline m_deadline;
    Stopwatch m_sinceDeadline;
};

}  // namespace hone
