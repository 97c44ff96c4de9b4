#include <fcntl.h>
#include <fmt/core.h>

#include "app/cli/commands.h"
#include "backends/worker/device_turn.h"
#include "backends/worker/worker.h"
#include "core/remote/connection.h"
#include "core/supervise/supervisor.h"

int main(int argc, char** argv) {
    using namespace hone;
    try {
        const std::string_view role = argc > 1 ? argv[1] : "";
        if (role == remoteRole) {
            superviseOverStandardStreams();
            _exit(0);
        }
        if (role == supervisorRole || role == guardianRole || (argc == 3 && role == workerRole)) {
            fcntl(channelDescriptor, F_SETFD, FD_CLOEXEC);
            Channel parent{Descriptor(channelDescriptor)};
            if (role == supervisorRole) supervise(parent);
            if (role == guardianRole) guard(parent);
            if (role == workerRole) work(parent, argv[2]);
            _exit(0);  // drivers' exit handlers can hang after a fault
        }
        const int status = cli::runCommandLine(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw systemError("cannot write the output");
        return status;
    } catch (const InputError& error) {
        fmt::print(stderr, "{}error: {}\n", error.location().prefix(), error.cause());
        return cli::exitBadInput;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return cli::exitFailed;
    }
}
