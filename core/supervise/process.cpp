#include "core/supervise/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <spawn.h>
#include <csignal>

#include "core/base/command.h"
#include "core/base/files.h"

namespace hone {
namespace {

using Arrange = std::function<void(posix_spawn_file_actions_t& actions, int socket)>;

/// Starts `arguments` in a process group of its own, which Ctrl-C does not reach, and returns this
/// end of its socket. `arrange` gives it the other end.
Descriptor spawn(const std::filesystem::path& program, std::vector<std::string> arguments,
                 const Arrange& arrange, pid_t& pid) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw systemError("cannot make a channel");
    }
    Descriptor near(ends[0]);
    const Descriptor far(ends[1]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    arrange(actions, far.get());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    const std::vector<char*> pointers = pointersTo(arguments);
    const int error =
        posix_spawnp(&pid, program.c_str(), &actions, &attributes, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = error;
    if (error != 0) throw systemError(fmt::format("cannot start {}", program.string()));
    return near;
}

int awaitExit(pid_t pid) {
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

/// `output` gets what it prints, if given.
Descriptor spawnHone(std::vector<std::string> arguments, const Descriptor* output, pid_t& pid) {
    const auto arrange = [&](posix_spawn_file_actions_t& actions, int socket) {
        if (output != nullptr) {
            posix_spawn_file_actions_adddup2(&actions, output->get(), STDOUT_FILENO);
            posix_spawn_file_actions_adddup2(&actions, output->get(), STDERR_FILENO);
        }
        posix_spawn_file_actions_adddup2(&actions, socket, channelDescriptor);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        if (output == nullptr)
            posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    };
    arguments.insert(arguments.begin(), "hone");
    return spawn(programFolder() / "hone", std::move(arguments), arrange, pid);
}

}  // namespace

Descriptor spawnOnStandardStreams(std::vector<std::string> words, const Descriptor& errors,
                                  pid_t& pid) {
    const auto arrange = [&](posix_spawn_file_actions_t& actions, int socket) {
        posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
    };
    const std::string program = words.front();
    return spawn(program, std::move(words), arrange, pid);
}

Subprocess::Subprocess(std::string_view role) {
    m_channel.emplace(spawnHone({std::string(role)}, nullptr, m_pid));
}

Subprocess::~Subprocess() {
    m_channel.reset();
    awaitExit(m_pid);
}

Worker::Worker(std::filesystem::path scratch) : m_scratch(std::move(scratch)) {
    create_directories(m_scratch);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw systemError("cannot make a pipe");
    m_outputPipe = Descriptor(ends[0]);
    const Descriptor writing(ends[1]);
    fcntl(m_outputPipe.get(), F_SETFL, O_NONBLOCK);
    m_channel.emplace(spawnHone({std::string(workerRole), m_scratch}, &writing, m_pid));
}

Worker::~Worker() {
    reap();
    std::error_code ignored;
    remove_all(m_scratch, ignored);
}

void Worker::addInterests(std::vector<pollfd>& interests) const {
    interests.push_back(m_channel->interest());
    interests.push_back({m_outputPipe.get(), POLLIN, 0});
}

void Worker::signal(int number) const {
    if (m_pid > 0) kill(-m_pid, number);
}

std::string Worker::reap() {
    if (m_pid == 0) return {};
    signal(SIGKILL);
    return describeExit(awaitExit(std::exchange(m_pid, 0)));
}

void Worker::drainOutput() {
    std::array<char, 1 << 16> piece;
    const ssize_t got = read(m_outputPipe.get(), piece.data(), piece.size());
    if (got > 0)
        m_output.append(piece.data(), std::min<std::size_t>(got, longestLog - m_output.size()));
}

std::string Worker::takeOutput() {
    drainOutput();
    return std::exchange(m_output, {});
}

}  // namespace hone
