#pragma once

#include <functional>
#include <list>

#include "core/base/stopwatch.h"
#include "core/supervise/binary_cache.h"
#include "core/supervise/process.h"

namespace hone {

/// Compile workers that take batches from one queue. They start as they are needed.
class CompilePool {
public:
    CompilePool(DeviceInfo device, unsigned workers, const BinaryCache& cache,
                std::filesystem::path scratch, std::function<void(const Built&)> deliver);
    ~CompilePool();

    void submit(Build build);
    void cancel();
    /// Frozen workers use no processor time, and their time-outs stand still.
    void setFrozen(bool frozen);

    /// Takes in results and hands out work. Returns how soon it must be called again.
    std::optional<Seconds> advance();
    void addInterests(std::vector<pollfd>& interests) const;

private:
    struct Slot {
        std::optional<Worker> worker;
        std::vector<Build> builds;
        Stopwatch busy;
        Seconds frozenFor{};

        [[nodiscard]] Seconds worked() const { return busy.elapsed() - frozenFor; }
    };

    [[nodiscard]] double batchSize() const;
    std::vector<Build> takeBatch();
    void start(Slot& slot);
    void collect(Slot& slot);
    void finish(Slot& slot, std::vector<Built> results);

    DeviceInfo m_device;
    const BinaryCache& m_cache;
    std::filesystem::path m_scratch;
    std::function<void(const Built&)> m_deliver;
    std::list<Build> m_queue;
    std::vector<Slot> m_slots;
    std::optional<Stopwatch> m_frozen;
    /// What the builds so far have cost, from which follows how many make a batch.
    Seconds m_compiling{};
    std::size_t m_builds = 0;
    /// Falls when batches fail, since each failure wastes the whole batch.
    double m_batchLimit;
};

}  // namespace hone
