#include "backends/host/openmp.h"

namespace hone::host {

void OpenMp::prepare(const Module& module, int threads) {
    const auto setThreads = module.find<SetThreads>("omp_set_num_threads");
    const auto maxThreads = module.find<int (*)()>("omp_get_max_threads");
    if (setThreads == nullptr || maxThreads == nullptr) return;
    const auto [place, added] = m_runtimes.try_emplace(setThreads);
    Runtime& runtime = place->second;
    if (added) runtime = {maxThreads(), module.find<int (*)(int)>("omp_pause_resource_all")};
    if (threads == 0) threads = runtime.defaultThreads;
    setThreads(threads);
    if (std::exchange(runtime.running, threads) == threads) return;
    // LLVM's and Intel's runtimes have GCC's entry point too.
    using Parallel = void (*)(void (*body)(void*), void* data, unsigned threads, unsigned flags);
    if (const auto parallel = module.find<Parallel>("GOMP_parallel"))
        parallel([](void*) {}, nullptr, 0, 0);
}

void OpenMp::rest() {
    constexpr int softPause = 1;
    for (auto& [key, runtime] : m_runtimes) {
        if (std::exchange(runtime.running, 0) > 0 && runtime.pause != nullptr)
            runtime.pause(softPause);
    }
}

}  // namespace hone::host
