#pragma once

#include "backends/gpu/texture_layout.h"
#include "core/measure/device.h"

/// What CUDA's driver API and HIP's module API have in common.
namespace hone::gpu {

/// In the address space that the host and the device share.
using Address = std::uint64_t;
/// A vendor's object, which is released with its last owner.
using Handle = std::shared_ptr<void>;
using EncodedTensorMap = std::array<std::uint64_t, 16>;

struct Allocation {
    Handle owner;
    Address address = 0;
    /// Null unless it is pinned.
    char* host = nullptr;
};

/// It lasts as long as its module.
struct Kernel {
    void* function = nullptr;
    std::uint64_t mostThreads = 0;
    /// The size of each parameter, where the API tells.
    std::optional<std::vector<std::size_t>> parameterBytes;
};

struct TextureObject {
    /// Null over linear memory.
    Handle array;
    Handle owner;
    /// What a kernel is given.
    std::uint64_t value = 0;
};

/// One vendor's calls, on one stream of one device. What a kernel or its arguments can cause is
/// thrown as LaunchRefused, even if the true cause is an earlier fault; the rest as DeviceFault.
class Runtime {
public:
    virtual ~Runtime() = default;

    /// Without an owner where there is no room.
    virtual Allocation allocate(std::size_t bytes, Placement placement) = 0;
    /// Neither API promises to be done with host memory before the next synchronize().
    virtual void copy(Address to, Address from, std::size_t bytes) = 0;
    virtual void fill(Address to, std::uint32_t word, std::size_t count) = 0;
    virtual void synchronize() = 0;

    virtual Handle loadModule(const std::string& image) = 0;
    virtual Address findSymbol(const Handle& module, const std::string& name) = 0;
    virtual Kernel findKernel(const Handle& module, const std::string& name) = 0;
    /// Whether the kernel can have this much dynamic shared memory, as it then may.
    virtual bool allowSharedBytes(const Kernel& kernel, std::uint64_t bytes) = 0;
    /// How many blocks the whole device can hold at once.
    virtual std::uint64_t residentBlocks(const Kernel& kernel, const Geometry& geometry) = 0;
    virtual void launch(const Kernel& kernel, const Geometry& geometry, void** arguments) = 0;

    virtual TextureObject makeTexture(const TextureLayout& layout, Address data) = 0;
    virtual EncodedTensorMap encode(const TensorMap& map, Address data) = 0;

    virtual Handle makeEvent() = 0;
    virtual void record(const Handle& event) = 0;
    virtual float millisecondsBetween(const Handle& start, const Handle& end) = 0;
    /// The rate of the steady clock that kernels can read.
    [[nodiscard]] virtual std::uint32_t ticksPerMillisecond() const = 0;

    [[nodiscard]] virtual bool canCapture(const Geometry& geometry) const = 0;
    /// Launches are recorded instead of run, until endCapture() gives them; null if that failed.
    virtual void beginCapture() = 0;
    virtual Handle endCapture() = 0;
    /// Also enqueues the upload of the graph that it gives.
    virtual Handle instantiate(const Handle& captured) = 0;
    virtual void launchGraph(const Handle& graph) = 0;
};

inline std::uint64_t volumeOf(const Dimensions& size) {
    return size[0] * size[1] * size[2];
}

}  // namespace hone::gpu
