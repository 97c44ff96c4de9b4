#include "core/schedule/majority.h"

#include <algorithm>

namespace hone {

std::vector<std::int64_t> Majority::contenders() const {
    constexpr std::size_t most = 6;
    std::vector<std::int64_t> camps;
    for (const auto& [id, camp] : m_camps) camps.push_back(id);
    std::ranges::sort(camps, std::greater(), [&](std::int64_t id) {
        return std::tuple(id == m_leader, m_camps.at(id).votes, id);
    });
    // The newest always stays in, or a late but right camp could never gather votes.
    if (camps.size() > most) {
        std::iter_swap(camps.begin() + most - 1,
                       std::max_element(camps.begin() + most - 1, camps.end()));
        camps.resize(most);
    }
    return camps;
}

void Majority::vote(std::int64_t camp, const Configuration& voter) {
    Camp& chosen = m_camps.try_emplace(camp, Camp{voter}).first->second;
    if (++chosen.votes > leaderVotes()) m_leader = camp;
}

void Majority::close() {
    const auto asLarge = [&](const auto& entry) { return entry.second.votes == leaderVotes(); };
    if (std::ranges::count_if(m_camps, asLarge) > 1) m_leader = 0;
}

}  // namespace hone
