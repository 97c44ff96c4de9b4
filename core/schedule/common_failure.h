#pragma once

#include <set>

#include "core/space/space.h"
#include "core/store/recorder.h"

namespace hone {

/// Notices that every configuration fails the same way. The first few may only share a bad value,
/// so it then asks for probes from all over the space, and decides once those have failed too.
class CommonFailure {
public:
    explicit CommonFailure(const Space& space) : m_space(space) {}

    /// Returns the configurations to try next, if any. A `refused` one was never compiled, and says
    /// nothing about the others.
    std::vector<Configuration> observe(const Record& record, bool refused);
    [[nodiscard]] bool probing() const { return !m_refuted && m_probing; }
    [[nodiscard]] bool established() const { return probing() && m_probes.empty(); }

private:
    const Space& m_space;
    Status m_status = Status::Ok;
    std::string m_cause;
    unsigned m_seen = 0;
    bool m_refuted = false;
    bool m_probing = false;
    std::set<Configuration> m_failed;
    std::set<Configuration> m_probes;
};

}  // namespace hone
