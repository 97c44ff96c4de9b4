#pragma once

#include <filesystem>

#include "core/supervise/channel.h"

namespace hone {

/// `hone ROLE` is how Hone's other processes start; they find their channel here.
inline constexpr std::string_view supervisorRole = "--internal-supervisor";
inline constexpr std::string_view workerRole = "--internal-worker";
inline constexpr std::string_view guardianRole = "--internal-guardian";
inline constexpr int channelDescriptor = 3;

/// Starts a command from PATH in a process group of its own, and gives the socket that is its
/// standard input and output.
Descriptor spawnOnStandardStreams(std::vector<std::string> words, const Descriptor& errors,
                                  pid_t& pid);

/// A supervisor or a guardian. It ends when its channel closes, and so also when this process dies.
class Subprocess {
public:
    explicit Subprocess(std::string_view role);
    /// Waits until it and its workers are gone.
    ~Subprocess();

    Channel& channel() { return *m_channel; }

private:
    pid_t m_pid = 0;
    std::optional<Channel> m_channel;
};

/// A process that runs users' code. It dies with the thread that made it.
class Worker {
public:
    /// `scratch` becomes its TMPDIR, for as long as it lives.
    explicit Worker(std::filesystem::path scratch);
    ~Worker();

    Channel& channel() { return *m_channel; }
    void addInterests(std::vector<pollfd>& interests) const;
    /// Signals it and all that it started.
    void signal(int number) const;
    /// Kills it if it still runs, and says how it ended.
    std::string reap();

    /// Keeps the start of what it prints, and drops the rest.
    void drainOutput();
    std::string takeOutput();

private:
    std::filesystem::path m_scratch;
    pid_t m_pid = 0;
    std::optional<Channel> m_channel;
    Descriptor m_outputPipe;
    std::string m_output;
};

inline constexpr std::size_t longestLog = std::size_t{16} * 1024;

}  // namespace hone
