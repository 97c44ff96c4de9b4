#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "backends/cuda/driver.h"
#include "core/base/recent.h"
#include "core/measure/statistics.h"

namespace hone::cuda {
namespace {

class Memory final : public DeviceMemory {
public:
    Memory(const Driver& driver, CUdeviceptr address) : m_driver(driver), m_address(address) {}
    ~Memory() override { m_driver.cuMemFree(m_address); }
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    static CUdeviceptr of(const DeviceMemory& memory) {
        return static_cast<const Memory&>(memory).m_address;
    }

private:
    const Driver& m_driver;
    CUdeviceptr m_address;
};

/// Samples that are enqueued at once. More could fill the driver's queue.
constexpr unsigned gateSlots = 64;

/// Host memory that hone_gate reads and writes.
struct GateMemory {
    std::atomic<unsigned> released;
    std::array<float, gateSlots> clockMhz;
};

class CudaDevice final : public Device {
public:
    CudaDevice(const Driver& driver, int ordinal) : m_api(driver) {
        CUdevice device = 0;
        CUcontext context = nullptr;
        void* mapped = nullptr;
        m_api.check<Error>(m_api.cuDeviceGet(&device, ordinal));
        m_api.check<Error>(m_api.cuDevicePrimaryCtxRetain(&context, device));
        m_api.check<Error>(m_api.cuCtxSetCurrent(context));
        m_api.check<Error>(m_api.cuStreamCreate(&m_stream, CU_STREAM_NON_BLOCKING));
        m_api.check<Error>(
            m_api.cuMemHostAlloc(&mapped, sizeof(GateMemory), CU_MEMHOSTALLOC_DEVICEMAP));
        m_api.check<Error>(m_api.cuMemHostGetDevicePointer(&m_gateAddress, mapped, 0));
        m_gate = new (mapped) GateMemory{};
        for (CUevent& event : m_events) m_api.check<Error>(m_api.cuEventCreate(&event, 0));
    }

    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement /*placement*/) override {
        CUdeviceptr address = 0;
        const CUresult result = m_api.cuMemAlloc(&address, bytes);
        if (result == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
        m_api.check(result);
        return std::make_unique<Memory>(m_api, address);
    }

    void write(DeviceMemory& to, const void* from, std::size_t bytes) override {
        // From pageable memory, this returns once the bytes have been taken.
        m_api.check(m_api.cuMemcpyHtoDAsync(Memory::of(to), from, bytes, m_stream));
    }

    void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) override {
        m_api.check(m_api.cuMemcpyDtoHAsync(to, Memory::of(from) + offset, bytes, m_stream));
        m_api.check(m_api.cuStreamSynchronize(m_stream));
    }

    void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) override {
        m_api.check(m_api.cuMemcpyDtoDAsync(Memory::of(to), Memory::of(from), bytes, m_stream));
    }

    void fill(DeviceMemory& memory, std::size_t bytes) override {
        m_api.check(m_api.cuMemsetD32Async(Memory::of(memory), ~0U, bytes / 4, m_stream));
    }

    void setSymbol(const Binary& binary, const Symbol& symbol, std::string_view bytes) override {
        CUdeviceptr address = 0;
        m_api.check<LaunchRefused>(
            m_api.cuModuleGetGlobal(&address, nullptr, module(binary), symbol.linkName.c_str()));
        m_api.check(m_api.cuMemcpyHtoDAsync(address, bytes.data(), bytes.size(), m_stream));
    }

    void launch(const Call& call) override { enqueue(function(call), call); }

    void finish() override { m_api.check(m_api.cuStreamSynchronize(m_stream)); }

    std::vector<Sample> time(std::span<const Call> calls, unsigned count, const Binary& helpers,
                             const std::function<void()>& prepare) override {
        if (m_gateFunction == nullptr) loadHelpers(helpers);
        const Call& call = calls.front();
        CUfunction kernel = function(call);
        std::vector<Sample> samples = timeGated(count, prepare, [&] { enqueue(kernel, call); });
        // An empty kernel is the shortest thing there is, whatever the noise says.
        for (Sample& sample : samples) {
            sample.milliseconds = std::max(sample.milliseconds - m_overhead, m_shortest);
        }
        return samples;
    }

private:
    using Module = std::shared_ptr<CUmod_st>;

    Module load(const Binary& binary) {
        CUmodule loaded = nullptr;
        m_api.check<LaunchRefused>(m_api.cuModuleLoadData(&loaded, binary.image->data()));
        return {loaded, m_api.cuModuleUnload};
    }

    CUmodule module(const Binary& binary) {
        return m_modules.get(binary.imageHash, [&] { return load(binary); }).get();
    }

    CUfunction function(const Call& call) {
        CUfunction found = nullptr;
        m_api.check<LaunchRefused>(m_api.cuModuleGetFunction(
            &found, module(*call.binary), call.binary->functions.at(call.function).name.c_str()));
        int mostThreads = 0;
        m_api.check(
            m_api.cuFuncGetAttribute(&mostThreads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, found));
        if (const auto threads =
                call.geometry.block[0] * call.geometry.block[1] * call.geometry.block[2];
            threads > static_cast<std::uint64_t>(mostThreads)) {
            throw LaunchRefused(
                fmt::format("its registers or launch bounds allow {} threads a "
                            "block, not {}",
                            mostThreads, threads));
        }
        if (call.geometry.sharedBytes > 0 &&
            m_api.cuFuncSetAttribute(found, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                     static_cast<int>(call.geometry.sharedBytes)) != CUDA_SUCCESS) {
            throw LaunchRefused(
                "its static and dynamic shared memory exceed what a block can have");
        }
        return found;
    }

    void enqueue(CUfunction kernel, const Call& call) {
        std::vector<CUdeviceptr> addresses(call.arguments.size());
        std::vector<void*> values;
        for (const CallArgument& argument : call.arguments) {
            if (const auto* pointer = std::get_if<Pointer>(&argument)) {
                CUdeviceptr& address = addresses[values.size()];
                address = Memory::of(*pointer->memory) + (pointer->pastGuard ? guardBytes : 0);
                values.push_back(&address);
            } else if (const auto* bytes = std::get_if<std::string>(&argument)) {
                values.push_back(const_cast<char*>(bytes->data()));
            } else {
                throw LaunchRefused("CUDA has no local memory arguments; use shared_bytes");
            }
        }
        const CUresult result = m_api.cuLaunchKernel(
            kernel, call.geometry.grid[0], call.geometry.grid[1], call.geometry.grid[2],
            call.geometry.block[0], call.geometry.block[1], call.geometry.block[2],
            call.geometry.sharedBytes, m_stream, values.data(), nullptr);
        if (result == CUDA_SUCCESS) return;
        // The error may be that of an earlier launch, which has spoilt the context.
        m_api.check(m_api.cuStreamSynchronize(m_stream));
        m_api.check<LaunchRefused>(result);
    }

    /// Each launch waits behind a gate until it and its events are in the queue, so that the host's
    /// delays cannot get between them. Samples whose gate gave up are taken again, a few times.
    std::vector<Sample> timeGated(unsigned count, const std::function<void()>& prepare,
                                  const std::function<void()>& work) {
        constexpr unsigned mostRetries = 4;
        std::vector<Sample> samples;
        for (unsigned retries = 0; samples.size() < count;) {
            const auto batch = std::min<std::size_t>(gateSlots, count - samples.size());
            for (std::size_t slot = 0; slot < batch; ++slot) {
                prepare();
                const unsigned ticket = ++m_ticket;
                const CUdeviceptr clock =
                    m_gateAddress + offsetof(GateMemory, clockMhz) + slot * sizeof(float);
                enqueue(m_gateFunction,
                        {.arguments = {scalarArgument(m_gateAddress), scalarArgument(ticket),
                                       scalarArgument(clock)}});
                m_api.check(m_api.cuEventRecord(m_events.at(2 * slot), m_stream));
                work();
                m_api.check(m_api.cuEventRecord(m_events.at(2 * slot + 1), m_stream));
                m_gate->released = ticket;
            }
            m_api.check(m_api.cuStreamSynchronize(m_stream));
            for (std::size_t slot = 0; slot < batch; ++slot) {
                float milliseconds = 0;
                m_api.check(m_api.cuEventElapsedTime(&milliseconds, m_events.at(2 * slot),
                                                     m_events.at(2 * slot + 1)));
                const float clock = m_gate->clockMhz.at(slot);
                if (clock > 0 || ++retries > mostRetries) {
                    samples.push_back({milliseconds, clock > 0 ? clock : unknown});
                }
            }
        }
        return samples;
    }

    /// Also measures what a pair of events adds to the time of the kernel between them.
    void loadHelpers(const Binary& helpers) {
        m_helpers = load(helpers);
        CUfunction nothing = nullptr;
        m_api.check(m_api.cuModuleGetFunction(&m_gateFunction, m_helpers.get(), "hone_gate"));
        m_api.check(m_api.cuModuleGetFunction(&nothing, m_helpers.get(), "hone_nothing"));
        const auto timeOf = [&](int launches) {
            std::vector<float> times;
            const auto work = [&] {
                for (int done = 0; done < launches; ++done) enqueue(nothing, {});
            };
            for (const Sample& sample : timeGated(
                     gateSlots, [] {}, work)) {
                times.push_back(static_cast<float>(sample.milliseconds));
            }
            return estimate(times).value;
        };
        // Two events with nothing between them are one event's cost apart. What is left of an empty
        // kernel's time is its own, and no GPU's is much under a microsecond.
        constexpr double leastMilliseconds = 0.0008;
        const double one = timeOf(1);
        m_shortest = std::max(one - 2 * timeOf(0), leastMilliseconds);
        m_overhead = one - m_shortest;
    }

    const Driver& m_api;
    CUstream m_stream = nullptr;
    Recent<Module> m_modules{32};
    Module m_helpers;
    CUfunction m_gateFunction = nullptr;
    GateMemory* m_gate = nullptr;
    CUdeviceptr m_gateAddress = 0;
    unsigned m_ticket = 0;
    std::array<CUevent, std::size_t{2} * gateSlots> m_events{};
    /// Both in milliseconds.
    double m_overhead = 0;
    double m_shortest = 0;
};

}  // namespace

std::unique_ptr<Device> openDevice(const Driver& driver, int ordinal) {
    return std::make_unique<CudaDevice>(driver, ordinal);
}

}  // namespace hone::cuda
