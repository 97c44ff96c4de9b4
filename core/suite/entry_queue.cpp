#include "core/suite/entry_queue.h"

namespace hone {

std::vector<const SuiteEntry*> EntryQueue::take() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [&] { return !m_waiting.empty() || m_takers == 0; });
    const std::size_t shares = 2 * m_devices - 1;
    const auto end =
        m_waiting.begin() + static_cast<std::ptrdiff_t>((m_waiting.size() + shares - 1) / shares);
    std::vector taken(m_waiting.begin(), end);
    m_waiting.erase(m_waiting.begin(), end);
    if (!taken.empty()) ++m_takers;
    return taken;
}

void EntryQueue::giveBack(std::span<const SuiteEntry* const> entries) {
    const std::scoped_lock lock(m_mutex);
    m_waiting.insert(m_waiting.begin(), entries.begin(), entries.end());
    --m_takers;
    m_changed.notify_all();
}

}  // namespace hone
