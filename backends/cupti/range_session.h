#pragma once

#include "backends/cupti/counter_set.h"

namespace hone::cupti {

/// Holds the device's counters for as long as it lives. Outside count(), launches run as ever.
class RangeSession {
public:
    /// For up to `room` launches at a time.
    RangeSession(const Target& target, const CounterSet& counters, std::size_t room);

    [[nodiscard]] bool suits(const CounterSet& counters, std::size_t room) const {
        return &counters == &m_counters && room == m_room;
    }

    /// The counters of each of the `launches` that `run` makes. Each pass calls `lead`, which is
    /// not counted, and then `run`. Both wait for their work.
    std::vector<Counters> count(const std::function<void()>& lead, const std::function<void()>& run,
                                std::size_t launches);

private:
    void clear();
    void countPass(const std::function<void()>& run);

    const Cupti& m_api;
    const CounterSet& m_counters;
    std::size_t m_room;
    std::vector<std::uint8_t> m_data;
    CUpti_RangeProfiler_Object* m_profiler;
    std::shared_ptr<void> m_owner;
};

}  // namespace hone::cupti
