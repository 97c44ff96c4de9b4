#include "core/schedule/common_failure.h"

namespace hone {
namespace {

/// Random configurations, and then more until every value that draws can find has occurred.
std::set<Configuration> spreadOver(const Space& space, std::uint64_t seed) {
    constexpr std::size_t fewest = 8;
    constexpr std::size_t most = 48;
    constexpr int draws = 2000;
    Random random(seed);
    std::set<Configuration> chosen;
    std::set<std::pair<std::size_t, std::uint32_t>> covered;
    for (int draw = 0; draw < draws && chosen.size() < most; ++draw) {
        const Configuration configuration = space.sample(random);
        bool isNew = chosen.size() < fewest;
        for (std::size_t at = 0; at < configuration.size(); ++at)
            isNew |= covered.emplace(at, configuration[at]).second;
        if (isNew) chosen.insert(configuration);
    }
    return chosen;
}

}  // namespace

std::vector<Configuration> CommonFailure::observe(const Record& record, bool refused) {
    if (m_refuted) return {};
    m_probes.erase(record.result.configuration);
    m_failed.insert(record.result.configuration);
    if (refused) return {};
    constexpr unsigned suspicious = 6;
    const Status status = record.result.status;
    // Wrong values differ from one configuration to the next, even where the fault is the same.
    m_refuted |= status == Status::Ok || record.camp != 0 ||
                 (m_seen > 0 && (status != m_status ||
                                 (status != Status::Wrong && record.detail.message != m_cause)));
    // Old failures don't count, so that running the command again gets further.
    if (m_refuted || record.result.reused) return {};
    m_status = status;
    m_cause = record.detail.message;
    if (++m_seen != suspicious) return {};
    m_probes = spreadOver(m_space, m_failed.size());
    for (const Configuration& failed : m_failed) m_probes.erase(failed);
    m_probing = true;
    return {m_probes.begin(), m_probes.end()};
}

}  // namespace hone
