#include "core/schedule/majority.h"

#include <algorithm>

namespace hone {

std::vector<std::int64_t> Majority::contenders() const {
    constexpr std::size_t most = 6;
    std::vector<std::int64_t> camps;
    for (const auto& [id, camp] : m_camps) camps.push_back(id);
    std::ranges::sort(camps, std::greater(), [&](std::int64_t id) {
        return std::tuple(id == m_leader, strength(id), std::abs(id));
    });
    // The newest always stays in, or a late but right camp could never gather votes.
    if (camps.size() > most) {
        std::iter_swap(camps.begin() + most - 1,
                       std::ranges::max_element(camps.begin() + most - 1, camps.end(), {},
                                                [](std::int64_t id) { return std::abs(id); }));
        camps.resize(most);
    }
    return camps;
}

std::pair<bool, std::uint64_t> Majority::strength(std::int64_t camp) const {
    const std::uint64_t votes = camp != 0 ? m_camps.at(camp).votes : 0;
    return {camp > 0 && votes > 1, votes};
}

void Majority::vote(std::int64_t camp, const Configuration& voter) {
    ++m_camps.try_emplace(camp, Camp{voter}).first->second.votes;
    if (strength(camp) > strength(m_leader)) m_leader = camp;
}

void Majority::close() {
    const auto asStrong = [&](const auto& entry) {
        return strength(entry.first) == strength(m_leader);
    };
    if (std::ranges::count_if(m_camps, asStrong) > 1) m_leader = 0;
}

}  // namespace hone
