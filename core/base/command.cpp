#include "core/base/command.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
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

/// This process's, but without translated messages, since Hone reads what compilers print.
std::vector<std::string> programEnvironment() {
    std::vector<std::string> settings{"LANGUAGE=C"};
    for (char** setting = environ; *setting != nullptr; ++setting) {
        if (!std::string_view(*setting).starts_with("LANGUAGE=")) settings.emplace_back(*setting);
    }
    return settings;
}

/// In a new process, so it calls only what is safe there. Returns errno if it fails.
int becomeProgram(const Command& command, char* const* words, char* const* settings,
                  const std::array<Descriptor, 2>& outputs, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) return ESRCH;
    if (command.limit) setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(outputs[0].get(), STDOUT_FILENO);
    dup2(outputs[1].get(), STDERR_FILENO);
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0)
        execvpe(words[0], words, settings);
    return errno;
}

/// It dies with this thread, which posix_spawn() cannot arrange.
pid_t startProgram(const Command& command, std::array<Descriptor, 2>& outputs) {
    std::array<Descriptor, 2> writing;
    for (std::size_t at = 0; at < outputs.size(); ++at) outputs.at(at) = makePipe(writing.at(at));
    std::vector<std::string> words = command.words;
    std::vector<std::string> settings = programEnvironment();
    const std::vector<char*> wordPointers = pointersTo(words);
    const std::vector<char*> settingPointers = pointersTo(settings);
    Descriptor reporting;
    const Descriptor report = makePipe(reporting);
    const pid_t parent = getpid();
    const pid_t pid = fork();
    int error = errno;
    if (pid == 0) {
        error =
            becomeProgram(command, wordPointers.data(), settingPointers.data(), writing, parent);
        _exit(write(reporting.get(), &error, sizeof error) > 0 ? 1 : 2);
    }
    reporting = {};
    if (pid > 0 && read(report.get(), &error, sizeof error) <= 0) return pid;
    if (pid > 0) waitpid(pid, nullptr, 0);
    errno = error;
    throw systemError(fmt::format("cannot start {}", words.front()));
}

bool hasEnded(pid_t pid) {
    siginfo_t end{};
    return waitid(P_PID, pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0;
}

}  // namespace

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::filesystem::path findProgram(const std::string& name,
                                  std::vector<std::filesystem::path> folders) {
    if (name.find('/') != std::string::npos) return access(name.c_str(), X_OK) == 0 ? name : "";
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : split(path != nullptr ? path : "/usr/bin:/bin", ':'))
        folders.emplace_back(folder);
    for (const std::filesystem::path& folder : folders) {
        if (folder.is_absolute() && access((folder / name).c_str(), X_OK) == 0)
            return folder / name;
    }
    return {};
}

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
    const auto printing = [&] { return open[0].fd >= 0 || open[1].fd >= 0; };
    while (output.failure.empty() && (printing() || (command.limit && !hasEnded(pid)))) {
        poll(open.data(), open.size(), !printing() ? 1 : command.limit ? 50 : -1);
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
