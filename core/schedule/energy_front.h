#pragma once

#include "core/schedule/crew.h"
#include "core/schedule/ledger.h"

namespace hone {

/// A result's energy is passed over because another beats it. That one may since have proved
/// wrong, or have been left out of a resumed search.
class EnergyFront {
public:
    /// `tick` is called often.
    EnergyFront(Planner& planner, Crew& crew, Ledger& ledger, const std::function<void()>& tick)
        : m_planner(planner), m_crew(crew), m_ledger(ledger), m_tick(tick) {}

    /// Measures those that nothing beats any more, the fastest first, and each only once.
    void complete();

private:
    [[nodiscard]] bool isBeaten(const Result& result);
    void measure(const Result& result);

    Planner& m_planner;
    Crew& m_crew;
    Ledger& m_ledger;
    const std::function<void()>& m_tick;
    std::set<std::int64_t> m_measured;
    double m_leastWatts = unknown;
};

}  // namespace hone
