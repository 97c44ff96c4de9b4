#include <fmt/core.h>
#include <sys/socket.h>
#include <termios.h>

#include <csignal>
#include <thread>

#include "core/remote/connection.h"
#include "core/supervise/supervisor.h"

namespace hone {
namespace {

/// Until either end closes.
void copyStream(int from, int to) {
    sigset_t brokenPipe;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);
    std::vector<char> piece(1 << 16);
    for (ssize_t got = 0; (got = read(from, piece.data(), piece.size())) > 0;) {
        for (ssize_t sent = 0; sent < got;) {
            const ssize_t more = write(to, piece.data() + sent, got - sent);
            if (more <= 0) return;
            sent += more;
        }
    }
}

}  // namespace

void superviseOverStandardStreams() {
    // srun gives a terminal, which would translate line ends.
    if (termios mode{}; tcgetattr(STDOUT_FILENO, &mode) == 0) {
        cfmakeraw(&mode);
        tcsetattr(STDOUT_FILENO, TCSANOW, &mode);
    }
    fmt::print("\n{}{}\n", bannerStart, protocolName);
    std::fflush(stdout);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw systemError("cannot make a channel");
    const auto relay = [socket = ends[1]](int from, int to) {
        copyStream(from, to);
        shutdown(socket, SHUT_RDWR);
    };
    std::thread(relay, STDIN_FILENO, ends[1]).detach();
    const std::jthread output(relay, ends[1], STDOUT_FILENO);
    Channel client{Descriptor(ends[0])};
    supervise(client);
}

}  // namespace hone
