#pragma once

#include "core/schedule/control.h"
#include "core/supervise/process.h"

namespace hone {

/// A supervisor on another machine, through the user's ssh or srun. See DeviceName::place.
class Connection {
public:
    /// Waits until the same version of Hone answers. Throws Error, with what ssh or srun said.
    Connection(std::string place, const Control& control);
    ~Connection();

    Channel& channel() { return *m_channel; }
    /// Why the channel has closed.
    [[nodiscard]] std::string lastWords() const;

private:
    void awaitBanner(const Descriptor& socket, const Control& control) const;
    void hangUp();

    std::string m_place;
    /// What ssh or srun, and the far end, write to standard error.
    Descriptor m_errors;
    pid_t m_pid = 0;
    std::optional<Channel> m_channel;
};

/// The far end: a supervisor that talks over standard input and output.
void superviseOverStandardStreams();

inline constexpr std::string_view remoteRole = "--internal-remote";
/// The far end's first line goes on with protocolName. Login scripts may print others before it.
inline constexpr std::string_view bannerStart = "Hone is listening: ";

}  // namespace hone
