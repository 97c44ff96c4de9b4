#include "tests/cli/servers.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "core/base/command.h"
#include "core/base/descriptor.h"
#include "core/base/files.h"
#include "tests/cli/sandbox.h"

namespace hone::test {
namespace {

namespace fs = std::filesystem;

int freePort() {
    const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
    getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

fs::path daemonProgram(const std::string& name) {
    return findProgram(name, {"/usr/sbin"});
}

}  // namespace

Servers::~Servers() {
    for (const pid_t process : m_daemons) {
        kill(process, SIGKILL);
        waitpid(process, nullptr, 0);
    }
    for (const auto& [name, value] : m_before)
        value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
}

void Servers::setVariable(const std::string& name, const std::string& value) {
    const char* before = std::getenv(name.c_str());
    m_before.emplace(name, before != nullptr ? std::optional<std::string>(before) : std::nullopt);
    setenv(name.c_str(), value.c_str(), 1);
}

void Servers::start(std::vector<std::string> words) {
    const fs::path program = daemonProgram(words.front());
    const Descriptor log(
        open((path() / (words.front() + ".log")).c_str(), O_WRONLY | O_CREAT, 0600));
    words.front() = program;
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    if (m_daemons.emplace_back(fork()) != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log.get(), STDOUT_FILENO);
    dup2(log.get(), STDERR_FILENO);
    execv(program.c_str(), pointers.data());
    _exit(127);
}

bool Servers::startSshd() {
    const fs::path ssh = findProgram("ssh");
    if (ssh.empty() || daemonProgram("sshd").empty()) {
        reportSkip("the tests over SSH, which need sshd");
        return false;
    }
    const std::string folder = path();
    const int port = freePort();
    if (geteuid() == 0) create_directories(fs::path("/run/sshd"));
    REQUIRE(runProgram({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path() / "key"}})
                .failure.empty());
    write("known_hosts", fmt::format("[127.0.0.1]:{} {}", port, readFile(path() / "key.pub")));
    // Like many a login script, this one talks.
    write("sshd_config", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/key
AuthorizedKeysFile {0}/key.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
ForceCommand printf 'Welcome'; XDG_CACHE_HOME={0}/cache PATH={2}:$PATH sh -c "$SSH_ORIGINAL_COMMAND"
)",
                                     folder, port, binaryFolder().string()));
    write("ssh_config",
          fmt::format("Host far near\nHostName 127.0.0.1\nPort {1}\nIdentityFile "
                      "{0}/key\nIdentityAgent none\nUserKnownHostsFile {0}/known_hosts\n",
                      folder, port));
    permissions(write("bin/ssh", fmt::format("#!/bin/sh\nexec {} -F {}/ssh_config \"$@\"\n",
                                             ssh.string(), folder)),
                fs::perms::owner_all);
    setVariable("PATH", folder + "/bin:" + std::getenv("PATH"));
    setVariable("XDG_CONFIG_HOME", folder);
    start({"sshd", "-D", "-e", "-f", path() / "sshd_config"});
    REQUIRE(eventually(
        [&] { return readFile(path() / "sshd.log").find("listening") != std::string::npos; }));
    return true;
}

bool Servers::startSlurm() {
    if (geteuid() != 0 || findProgram("srun").empty() || daemonProgram("slurmctld").empty() ||
        daemonProgram("slurmd").empty()) {
        reportSkip("the tests on Slurm, which need root, slurmctld and slurmd");
        return false;
    }
    const std::string folder = path();
    permissions(write("munge.key", std::string(32, 'k') + folder), fs::perms::owner_read);
    setVariable("SLURM_CONF", write("slurm.conf", fmt::format(R"(ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort={1}
SlurmdPort={2}
SlurmUser=root
AuthInfo=socket={0}/munge.socket
StateSaveLocation={0}
SlurmdSpoolDir={0}
SlurmctldPidFile={0}/slurmctld.pid
SlurmdPidFile={0}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=node1 NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node1 Default=YES
)",
                                                              folder, freePort(), freePort())));
    start({"munged", "-F", "-f", "--key-file=" + folder + "/munge.key",
           "--socket=" + folder + "/munge.socket", "--pid-file=" + folder + "/munge.pid",
           "--seed-file=" + folder + "/munge.seed"});
    REQUIRE(eventually([&] { return exists(path() / "munge.socket"); }));
    start({"slurmctld", "-D"});
    start({"slurmd", "-D", "-N", "node1"});
    const bool ready = eventually([] {
        return runProgram({{"sinfo", "-h", "-o", "%t"}}).out == "idle\n";
    });
    INFO(readFile(path() / "slurmctld.log") << readFile(path() / "slurmd.log"));
    REQUIRE(ready);
    return true;
}

}  // namespace hone::test
