#pragma once

#include "core/search/strategy.h"

namespace hone::search {

/// Counts the results since the last one that beat all before it, in some objective, by over 1%.
class Stall {
public:
    void observe(const Costs& costs);

    [[nodiscard]] std::size_t length() const { return m_length; }
    [[nodiscard]] bool anySucceeded() const { return !m_records.empty(); }

private:
    /// The gains that no later one has outdone.
    std::vector<Costs> m_records;
    std::size_t m_length = 0;
};

}  // namespace hone::search
