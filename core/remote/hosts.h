#pragma once

#include <filesystem>
#include <vector>

namespace hone {

/// A machine in the user's settings.
struct Host {
    /// As ssh takes it.
    std::string name;
    /// Where `hone` is over there; empty if it is in PATH or ~/.local/bin.
    std::string program;
};

/// $XDG_CONFIG_HOME/hone/hosts.toml. It need not exist.
std::filesystem::path hostsFile();
/// Throws InputError.
std::vector<Host> knownHosts();
/// Throws InputError if it is there already.
void addHost(const Host& host);
/// Where to measure a stored run's result again: its first device, unless that is on a machine that
/// the user's settings lack, since a database may come from anyone. Then it is empty.
std::string deviceToRepeat(const std::string& runDevice);
/// Throws InputError for what ssh or srun could take for an option, or a shell for a command.
void requireHostName(const std::string& name);

}  // namespace hone
