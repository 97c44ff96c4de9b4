#include "core/base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hone {

unsigned usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallelFor(std::size_t count, std::size_t chunk,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failedAt = count;
    const auto drain = [&] {
        for (std::size_t first = 0; (first = next.fetch_add(chunk)) < count;) {
            try {
                work(first, std::min(first + chunk, count));
            } catch (...) {
                const std::scoped_lock lock(mutex);
                if (first < failedAt) failure = std::current_exception();
                failedAt = std::min(first, failedAt);
                next = count;
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        const std::size_t wanted = std::min<std::size_t>(usableCores(), count / chunk);
        for (std::size_t started = 1; started < wanted; ++started) threads.emplace_back(drain);
        drain();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace hone
