#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "core/suite/selection.h"

namespace hone {

/// The entries of a suite that identical devices share out among themselves.
class EntryQueue {
public:
    EntryQueue(std::span<const SuiteEntry* const> entries, std::size_t devices)
        : m_waiting(entries.begin(), entries.end()), m_devices(devices) {}

    /// Neighbours, since they share data; fewer as the end nears. With none left it waits, in case
    /// a device gives some back, and is empty once all are done.
    std::vector<const SuiteEntry*> take();
    /// Ends a take(), with those that were not run.
    void giveBack(std::span<const SuiteEntry* const> entries);
    [[nodiscard]] bool empty() const { return m_waiting.empty(); }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<const SuiteEntry*> m_waiting;
    std::size_t m_devices;
    std::size_t m_takers = 0;
};

}  // namespace hone
