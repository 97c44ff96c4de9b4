#include "backends/gpu/device.h"

#include <set>

#include "backends/gpu/binder.h"
#include "backends/gpu/gated_timer.h"
#include "backends/gpu/graph.h"
#include "backends/gpu/memory.h"

namespace hone::gpu {
namespace {

class GpuDevice final : public Device {
public:
    explicit GpuDevice(std::unique_ptr<Runtime> runtime)
        : m_runtime(std::move(runtime)), m_binder(*m_runtime) {}

    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement placement) override {
        Allocation allocation = m_runtime->allocate(bytes, placement);
        return allocation.owner ? std::make_unique<Memory>(std::move(allocation)) : nullptr;
    }

    void write(DeviceMemory& to, const void* from, std::size_t bytes) override {
        m_runtime->copy(addressOf(to), reinterpret_cast<Address>(from), bytes);
        m_runtime->synchronize();
    }

    void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) override {
        m_runtime->copy(reinterpret_cast<Address>(to), addressOf(from) + offset, bytes);
        m_runtime->synchronize();
    }

    void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) override {
        m_runtime->copy(addressOf(to), addressOf(from), bytes);
    }

    void fill(DeviceMemory& memory, std::size_t bytes) override {
        m_runtime->fill(addressOf(memory), ~0U, bytes / 4);
    }

    void setSymbol(const Binary& binary, const Symbol& symbol, std::string_view bytes) override {
        const Address to = attempt([&] { return m_binder.addressOfSymbol(binary, symbol); });
        m_runtime->copy(to, reinterpret_cast<Address>(bytes.data()), bytes.size());
        m_runtime->synchronize();
    }

    void launch(const Call& call) override {
        attempt([&] {
            m_binder.bind(call, m_latest);
            enqueue({&m_latest, 1});
        });
    }

    void finish() override { m_runtime->synchronize(); }

    std::vector<Sample> time(std::span<const Call> calls, unsigned count, const Binary& helpers,
                             const std::function<void()>& prepare) override {
        return attempt([&] {
            if (!m_timer) m_timer.emplace(*m_runtime, helpers);
            std::vector<BoundCall> bound = bindAll(calls);
            // A long sequence would fill the queue behind the gate. Short ones are graphs too, as
            // the gaps between launches are narrower there, which must favour no configuration.
            const auto graph = calls.size() > 1 ? graphOf(bound) : nullptr;
            if (graph) return m_timer->timeGraph(count, prepare, graph);
            return m_timer->time(count, prepare, [&] { enqueue(bound); });
        });
    }

    std::function<void()> makeGraph(std::span<const Call> calls) override {
        return attempt([&] {
            std::vector<BoundCall> bound = bindAll(calls);
            return graphOf(bound);
        });
    }

private:
    /// A refusal may be the error of an earlier launch, which has spoilt the context. Then this
    /// throws DeviceFault instead.
    template <class Work>
    std::invoke_result_t<Work> attempt(const Work& work) {
        try {
            return work();
        } catch (const LaunchRefused&) {
            m_runtime->synchronize();
            throw;
        }
    }

    std::vector<BoundCall> bindAll(std::span<const Call> calls) {
        std::vector<BoundCall> bound(calls.size());
        for (std::size_t index = 0; index < calls.size(); ++index) {
            m_binder.bind(calls[index], bound[index]);
        }
        // What comes before these calls is no part of them.
        if (!bound.empty()) bound.front().geometry.startsEarly = false;
        return bound;
    }

    void enqueue(std::span<BoundCall> calls) {
        for (BoundCall& call : calls) {
            m_runtime->launch(*call.kernel, call.geometry, call.arguments.data());
        }
    }

    std::function<void()> graphOf(std::span<BoundCall> calls) {
        std::set<Handle> needs;
        for (const BoundCall& call : calls) {
            if (!m_runtime->canCapture(call.geometry)) return {};
            needs.insert(call.needs.begin(), call.needs.end());
        }
        // A pair's second member is released first, so the graph goes before its modules.
        const std::pair kept{std::move(needs), captureGraph(*m_runtime, [&] { enqueue(calls); })};
        return [this, kept] { m_runtime->launchGraph(kept.second); };
    }

    std::unique_ptr<Runtime> m_runtime;
    Binder m_binder;
    /// Reused, so that launch() allocates nothing.
    BoundCall m_latest;
    std::optional<GatedTimer> m_timer;
};

}  // namespace

std::unique_ptr<Device> makeDevice(std::unique_ptr<Runtime> runtime) {
    return std::make_unique<GpuDevice>(std::move(runtime));
}

int ordinalOf(const DeviceInfo& device) {
    return std::stoi(device.id.substr(device.id.find(':') + 1));
}

}  // namespace hone::gpu
