#pragma once

#include <unordered_map>

#include "backends/gpu/runtime.h"
#include "core/base/recent.h"

namespace hone::gpu {

/// A call with nothing left to look up, check or make. It points into itself.
struct BoundCall {
    const Kernel* kernel = nullptr;
    Geometry geometry;
    std::vector<void*> arguments;
    /// What `arguments` point to.
    std::vector<std::uint64_t> words;
    /// Its module and textures.
    std::vector<Handle> needs;
};

/// Checks calls and binds them to modules and textures, of which it keeps the recent ones.
class Binder {
public:
    explicit Binder(Runtime& runtime) : m_runtime(runtime) {}

    /// Allocates nothing for a kernel that it has seen and a `bound` that has been as large.
    void bind(const Call& call, BoundCall& bound);
    Address addressOfSymbol(const Binary& binary, const Symbol& symbol);

private:
    /// With what the driver has said about it so far.
    struct KnownKernel : Kernel {
        std::uint64_t allowedSharedBytes = 0;
        std::optional<Geometry> residentGeometry;
    };
    struct Module {
        Handle handle;
        std::unordered_map<std::string, KnownKernel> kernels;
    };

    const std::shared_ptr<Module>& moduleOf(const Binary& binary);
    KnownKernel& kernelOf(Module& module, const Function& function);
    const std::shared_ptr<TextureObject>& objectOf(const Texture& texture);
    void admit(KnownKernel& kernel, const Geometry& geometry);
    void admitCooperative(KnownKernel& kernel, const Geometry& geometry);
    /// Stores the value, which has passedBytes(argument).
    void store(const CallArgument& argument, std::uint64_t* to, BoundCall& bound);

    Runtime& m_runtime;
    Recent<std::shared_ptr<Module>> m_modules{32};
    Recent<std::shared_ptr<TextureObject>> m_textures{16};
};

}  // namespace hone::gpu
