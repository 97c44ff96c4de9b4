#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

#include "tests/support/environment.h"

namespace hone::test {

/// Real daemons of the test's own, on loopback, with their files in a temporary folder. While one
/// lives, this process's environment leads `hone` to them.
class Servers : public TempFolder {
public:
    ~Servers();

    /// Then `ssh far` logs in to this machine, where Hone has a cache of its own. Both report a
    /// skip where the programs are missing.
    bool startSshd();
    /// With one node, "node1".
    bool startSlurm();
    void setVariable(const std::string& name, const std::string& value);

private:
    void start(std::vector<std::string> words);

    std::vector<pid_t> m_daemons;
    std::map<std::string, std::optional<std::string>> m_before;
};

}  // namespace hone::test
