#include "tests/benchmarks/support/child_process.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/command.h"
#include "core/base/stopwatch.h"

namespace hone::benchmark {

Usage inChild(const std::function<void()>& work) {
    const Stopwatch clock;
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
            _exit(0);
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\n", error.what());
            _exit(1);
        }
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) throw Error("cannot start a process");
    if (status != 0) throw Error(describeExit(status));
    const auto secondsOf = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    };
    return {clock.elapsed().count(), secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime),
            1024e-6 * static_cast<double>(usage.ru_maxrss)};
}

}  // namespace hone::benchmark
