#include "core/remote/connection.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/remote/device_name.h"
#include "core/remote/hosts.h"

namespace hone {
namespace {

/// One word for any login shell. A leading ~/ keeps its meaning.
std::string shellWord(std::string_view word) {
    if (word.starts_with("~/")) return "~/" + shellWord(word.substr(2));
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return text + "'";
}

std::vector<std::string> commandFor(const std::string& place) {
    const std::string role(remoteRole);
    if (place.starts_with(slurmPrefix)) {
        const std::string node = place.substr(slurmPrefix.size());
        requireHostName(node);
        // Steps of one node share all its GPUs and cores. Without --unbuffered, srun waits for
        // lines.
        return {"srun",
                "--nodelist=" + node,
                "--nodes=1",
                "--ntasks=1",
                "--ntasks-per-node=1",
                "--overlap",
                "--cpu-bind=none",
                "--mpi=none",
                "--unbuffered",
                "--quiet",
                programFolder() / "hone",
                role};
    }
    requireHostName(place);
    const std::vector<Host> hosts = knownHosts();
    const auto host = std::ranges::find(hosts, place, &Host::name);
    const std::string command =
        host != hosts.end() && !host->program.empty()
            ? shellWord(host->program) + " " + role
            : "sh -c " + shellWord(R"(PATH="$PATH:$HOME/.local/bin" exec hone )" + role);
    // Nobody could answer a prompt, and a dead link must be noticed.
    return {"ssh",
            "-T",
            "-C",
            "-oBatchMode=yes",
            "-oConnectTimeout=20",
            "-oServerAliveInterval=10",
            "-oServerAliveCountMax=3",
            "-oClearAllForwardings=yes",
            "-oRemoteCommand=none",
            "--",
            place,
            command};
}

}  // namespace

Connection::Connection(std::string place, const Control& control)
    : m_place(std::move(place)), m_errors(memfd_create("errors", MFD_CLOEXEC)) {
    Descriptor socket = spawnOnStandardStreams(commandFor(m_place), m_errors, m_pid);
    try {
        awaitBanner(socket, control);
    } catch (const Error&) {
        kill(-m_pid, SIGTERM);
        hangUp();
        throw;
    }
    m_channel.emplace(std::move(socket));
}

void Connection::awaitBanner(const Descriptor& socket, const Control& control) const {
    constexpr std::size_t mostChatter = 1 << 20;
    constexpr Seconds patience{60};
    const Stopwatch waited;
    std::string line;
    for (std::size_t count = 0; count < mostChatter;) {
        if (control.stopped()) throw Stopped();
        if (waited.elapsed() > patience)
            throw Error(
                fmt::format("Hone did not start on {} within a minute: {}", m_place, lastWords()));
        // A byte at a time, since frames follow it.
        char letter = 0;
        const ssize_t got = recv(socket.get(), &letter, 1, MSG_DONTWAIT);
        if (got < 0 && (errno == EAGAIN || errno == EINTR)) {
            std::array interests{pollfd{socket.get(), POLLIN, 0}};
            awaitAny(interests, Seconds(0.05));
            continue;
        }
        if (got <= 0) break;
        ++count;
        if (letter != '\n') {
            line += letter;
        } else if (!line.starts_with(bannerStart)) {
            line.clear();
        } else if (const std::string theirs = line.substr(bannerStart.size());
                   theirs != protocolName) {
            throw Error(fmt::format("{} has {}, but this is {}; install the same version on both",
                                    m_place, theirs, protocolName));
        } else {
            return;
        }
    }
    const std::string words = lastWords();
    const bool lacksHone = words.find("hone: not found") != std::string::npos;
    throw Error(fmt::format("cannot start Hone on {}: {}{}", m_place, words,
                            lacksHone ? fmt::format(". Install it there, or say where it is in {}",
                                                    hostsFile().string())
                                      : ""));
}

std::string Connection::lastWords() const {
    constexpr off_t most = 600;
    std::string text(most, '\0');
    const off_t end = lseek(m_errors.get(), 0, SEEK_END);
    text.resize(std::max<ssize_t>(
        pread(m_errors.get(), text.data(), most, std::max<off_t>(end - most, 0)), 0));
    std::erase(text, '\r');
    return trimmed(text).empty() ? "it gave no reason" : std::string(trimmed(text));
}

void Connection::hangUp() {
    m_channel.reset();
    // It ends by itself once the far end has cleared up, unless the link is dead.
    for (const Stopwatch waited; waitpid(m_pid, nullptr, WNOHANG) == 0;) {
        if (waited.elapsed() > Seconds(3)) kill(-m_pid, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

Connection::~Connection() {
    hangUp();
}

}  // namespace hone
