#pragma once

#include <map>

#include "core/space/parameter.h"

namespace hone {

/// The vote among the configurations of one problem, where nothing else can vouch for them.
/// Camps whose output proves nothing have negative numbers, and yield to any other of two or more.
class Majority {
public:
    /// The camps worth comparing with: the leader, then the largest and, among equals, the newest.
    [[nodiscard]] std::vector<std::int64_t> contenders() const;
    [[nodiscard]] const Configuration& founder(std::int64_t camp) const {
        return m_camps.at(camp).founder;
    }
    /// 0 before the first vote, and after a tie at the end.
    [[nodiscard]] std::int64_t leader() const { return m_leader; }
    [[nodiscard]] std::uint64_t leaderVotes() const {
        return m_leader != 0 ? m_camps.at(m_leader).votes : 0;
    }

    /// An unknown camp is founded. The lead changes only when another camp is larger.
    void vote(std::int64_t camp, const Configuration& voter);
    /// Ends the vote: if another camp is as large, none leads.
    void close();

private:
    struct Camp {
        Configuration founder;
        std::uint64_t votes = 0;
    };
    [[nodiscard]] std::pair<bool, std::uint64_t> strength(std::int64_t camp) const;

    std::map<std::int64_t, Camp> m_camps;
    std::int64_t m_leader = 0;
};

}  // namespace hone
