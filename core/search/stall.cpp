#include "core/search/stall.h"

#include <algorithm>
#include <cmath>

namespace hone::search {

void Stall::observe(const Costs& costs) {
    ++m_length;
    if (costs.empty()) return;
    const auto nearlyAsGood = [](double old, double cost) {
        return old - 0.01 * std::abs(old) <= cost;
    };
    if (std::ranges::any_of(m_records, [&](const Costs& record) {
            return std::ranges::equal(record, costs, nearlyAsGood);
        }))
        return;
    std::erase_if(m_records, [&](const Costs& record) {
        return std::ranges::equal(costs, record, std::less_equal());
    });
    m_records.push_back(costs);
    m_length = 0;
}

}  // namespace hone::search
