#include "core/base/command.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "core/base/descriptor.h"
#include "core/base/stopwatch.h"

namespace hone {
namespace {

constexpr std::size_t mostOutput = std::size_t{64} << 20;

/// Returns the reading end, and sets `writing`.
Descriptor makePipe(Descriptor& writing) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw systemError("cannot make a pipe");
    writing = Descriptor(ends[1]);
    return Descriptor(ends[0]);
}

pid_t startProgram(const Command& command, std::array<Descriptor, 2>& outputs) {
    std::array<Descriptor, 2> writing;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (std::size_t at = 0; at < outputs.size(); ++at) {
        outputs.at(at) = makePipe(writing.at(at));
        posix_spawn_file_actions_adddup2(&actions, writing.at(at).get(),
                                         at == 0 ? STDOUT_FILENO : STDERR_FILENO);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    if (!command.folder.empty())
        posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (command.limit) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::vector<std::string> words = command.words;
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    pid_t pid = 0;
    const int error =
        posix_spawnp(&pid, pointers.front(), &actions, &attributes, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = error;
    if (error != 0) throw systemError(fmt::format("cannot start {}", words.front()));
    return pid;
}

}  // namespace

std::string describeExit(int status) {
    return WIFSIGNALED(status) ? lowerCase(strsignal(WTERMSIG(status)))
                               : fmt::format("exit status {}", WEXITSTATUS(status));
}

CommandOutput runProgram(const Command& command) {
    const Stopwatch watch;
    std::array<Descriptor, 2> pipes;
    const pid_t pid = startProgram(command, pipes);
    CommandOutput output;
    std::array open{pollfd{pipes[0].get(), POLLIN, 0}, pollfd{pipes[1].get(), POLLIN, 0}};
    while (output.failure.empty() && (open[0].fd >= 0 || open[1].fd >= 0)) {
        poll(open.data(), open.size(), command.limit ? 50 : -1);
        for (pollfd& pipe : open) {
            if (pipe.fd < 0 || pipe.revents == 0) continue;
            std::array<char, 1 << 16> piece;
            const ssize_t got = read(pipe.fd, piece.data(), piece.size());
            if (got > 0) (&pipe == open.data() ? output.out : output.err).append(piece.data(), got);
            if (got == 0) pipe.fd = -1;
        }
        if (command.limit && watch.elapsed() > *command.limit)
            output.failure = "it ran longer than " + formatDuration(*command.limit);
        if (command.cancelled && command.cancelled()) output.failure = "it was stopped";
 if (output.out.size() + output.err.size() > mostOutput)
            output.failure = "it printed more than " + formatBytes(mostOutput);
    }
    if (!output.failure.empty()) kill(command.limit ? -pid : pid, SIGKILL);
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    if (output.failure.empty() && status != 0) output.failure = describeExit(status);
    return output;
}

}  // namespace hone
