#include "backends/gpu/binder.h"

#include <fmt/format.h>

#include <cstring>

#include "backends/gpu/memory.h"

namespace hone::gpu {
namespace {

std::size_t passedBytes(const CallArgument& argument) {
    if (const auto* scalar = std::get_if<std::string>(&argument)) return scalar->size();
    if (const auto* value = std::get_if<StructValue>(&argument)) return value->bytes.size();
    if (std::holds_alternative<LocalMemory>(argument)) {
        throw LaunchRefused("only OpenCL has local memory arguments; use shared_bytes");
    }
    return std::holds_alternative<TensorMap>(argument) ? sizeof(EncodedTensorMap) : sizeof(Address);
}

std::size_t passedWords(const CallArgument& argument) {
    return (passedBytes(argument) + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t);
}

/// The API reads as many arguments, and as much of each, as the kernel declares.
void checkSizes(const Kernel& kernel, std::span<const CallArgument> arguments) {
    if (!kernel.parameterBytes) return;
    const std::vector<std::size_t>& wanted = *kernel.parameterBytes;
    if (arguments.size() < wanted.size()) {
        throw LaunchRefused(
            fmt::format("the kernel takes {} arguments, not {}", wanted.size(), arguments.size()));
    }
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        const std::size_t given = passedBytes(arguments[index]);
        if (wanted[index] != 0 && wanted[index] != given) {
            throw LaunchRefused(
                fmt::format("argument {} has {} bytes, but the kernel's parameter has {}",
                            index + 1, given, wanted[index]));
        }
    }
}

}  // namespace

void Binder::bind(const Call& call, BoundCall& bound) {
    const std::shared_ptr<Module>& module = moduleOf(*call.binary);
    KnownKernel& kernel = kernelOf(*module, call.binary->functions.at(call.function));
    checkSizes(kernel, call.arguments);
    admit(kernel, call.geometry);
    bound.kernel = &kernel;
    bound.geometry = call.geometry;
    bound.needs.assign(1, module);
    std::size_t words = 0;
    for (const CallArgument& argument : call.arguments) words += passedWords(argument);
    bound.words.resize(words);
    bound.arguments.clear();
    std::uint64_t* next = bound.words.data();
    for (const CallArgument& argument : call.arguments) {
        store(argument, next, bound);
        bound.arguments.push_back(next);
        next += passedWords(argument);
    }
}

Address Binder::addressOfSymbol(const Binary& binary, const Symbol& symbol) {
    return m_runtime.findSymbol(moduleOf(binary)->handle, symbol.linkName);
}

const std::shared_ptr<Binder::Module>& Binder::moduleOf(const Binary& binary) {
    return m_modules.get(binary.imageHash, [&] {
        // The module that drops out may still be running.
        m_runtime.synchronize();
        return std::make_shared<Module>(Module{m_runtime.loadModule(*binary.image)});
    });
}

Binder::KnownKernel& Binder::kernelOf(Module& module, const Function& function) {
    if (const auto found = module.kernels.find(function.name); found != module.kernels.end()) {
        return found->second;
    }
    KnownKernel kernel{m_runtime.findKernel(module.handle, function.name)};
    if (!kernel.parameterBytes && function.signature) {
        kernel.parameterBytes.emplace();
        for (const SignatureEntry& entry : *function.signature) {
            kernel.parameterBytes->push_back(entry.bytes);
        }
    }
    return module.kernels.emplace(function.name, std::move(kernel)).first->second;
}

const std::shared_ptr<TextureObject>& Binder::objectOf(const Texture& texture) {
    const Address data = addressOf(texture.data);
    // An array has its own copy, but linear memory is read where it lies, which may change.
    const Hash key{texture.key.high, texture.key.low ^ (texture.shape.empty() ? data : 0)};
    return m_textures.get(key, [&] {
        const TextureLayout layout = layoutOf(texture);
        // The texture that drops out may still be in use.
        m_runtime.synchronize();
        try {
            return std::make_shared<TextureObject>(m_runtime.makeTexture(layout, data));
        } catch (const LaunchRefused& refusal) {
            const auto size = layout.isArray ? texture.shape : std::vector{texture.count};
            throw LaunchRefused(fmt::format("the device cannot make a texture of {} {}: {}",
                                            fmt::join(size, " x "), texture.type.name(),
                                            refusal.what()));
        }
    });
}

void Binder::admit(KnownKernel& kernel, const Geometry& geometry) {
    if (volumeOf(geometry.block) > kernel.mostThreads) {
        throw LaunchRefused(
            fmt::format("its registers or launch bounds allow {} threads a block, not {}",
                        kernel.mostThreads, volumeOf(geometry.block)));
    }
    if (geometry.sharedBytes > kernel.allowedSharedBytes) {
        if (!m_runtime.allowSharedBytes(kernel, geometry.sharedBytes)) {
            throw LaunchRefused(
                "its static and dynamic shared memory exceed what a block can have");
        }
        kernel.allowedSharedBytes = geometry.sharedBytes;
    }
    for (std::size_t axis = 0; axis < geometry.grid.size(); ++axis) {
        const std::uint64_t cluster = geometry.cluster[axis];
        if (cluster != 1 && (cluster == 0 || geometry.grid[axis] % cluster != 0)) {
            throw LaunchRefused(
                fmt::format("a grid of {} blocks is not a multiple of a cluster of {}",
                            fmt::join(geometry.grid, " x "), fmt::join(geometry.cluster, " x ")));
        }
    }
    if (geometry.cooperative) admitCooperative(kernel, geometry);
}

void Binder::admitCooperative(KnownKernel& kernel, const Geometry& geometry) {
    const auto demand = [](const Geometry& of) {
        return std::tie(of.block, of.grid, of.sharedBytes, of.cluster);
    };
    if (kernel.residentGeometry && demand(*kernel.residentGeometry) == demand(geometry)) return;
    const std::uint64_t resident = m_runtime.residentBlocks(kernel, geometry);
    if (volumeOf(geometry.grid) > resident) {
        throw LaunchRefused(fmt::format(
            "a cooperative launch needs all {} blocks on the device at once, and only {} fit",
            volumeOf(geometry.grid), resident));
    }
    kernel.residentGeometry = geometry;
}

void Binder::store(const CallArgument& argument, std::uint64_t* to, BoundCall& bound) {
    if (const auto* pointer = std::get_if<Pointer>(&argument)) {
        *to = addressOf(*pointer);
    } else if (const auto* scalar = std::get_if<std::string>(&argument)) {
        std::memcpy(to, scalar->data(), scalar->size());
    } else if (const auto* value = std::get_if<StructValue>(&argument)) {
        std::memcpy(to, value->bytes.data(), value->bytes.size());
        for (const auto& [offset, field] : value->pointers) {
            const Address address = addressOf(field);
            std::memcpy(reinterpret_cast<char*>(to) + offset, &address, sizeof address);
        }
    } else if (const auto* texture = std::get_if<Texture>(&argument)) {
        const std::shared_ptr<TextureObject>& object = objectOf(*texture);
        *to = object->value;
        bound.needs.push_back(object);
    } else {
        const auto& map = std::get<TensorMap>(argument);
        std::ranges::copy(m_runtime.encode(map, addressOf(map.data)), to);
    }
}

}  // namespace hone::gpu
