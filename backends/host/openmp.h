#pragma once

#include <map>

#include "backends/host/module.h"

namespace hone::host {

/// The threads of the OpenMP runtimes that modules bring along.
class OpenMp {
public:
    /// Sets the size of the module's next teams; 0 is the runtime's default. It also starts the
    /// threads, so that no call pays for that.
    void prepare(const Module& module, int threads);

    /// At the end of its scope the threads end, or go to sleep. They would spin, and keep any
    /// floating-point mode that a function gave them.
    class Shift {
    public:
        explicit Shift(OpenMp& threads) : m_threads(threads) {}
        ~Shift() { m_threads.rest(); }
        Shift(const Shift&) = delete;
        Shift& operator=(const Shift&) = delete;

    private:
        OpenMp& m_threads;
    };

private:
    void rest();

    using SetThreads = void (*)(int);
    struct Runtime {
        int defaultThreads = 0;
        int (*pause)(int kind) = nullptr;
        /// 0 while at rest.
        int running = 0;
    };
    std::map<SetThreads, Runtime> m_runtimes;
};

}  // namespace hone::host
