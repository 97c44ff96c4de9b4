#include "core/measure/workspace.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "core/measure/bounds.h"

namespace hone {
namespace {

/// Tiny as a float, so that a stray read does little harm, and unlikely to be written by chance.
constexpr int guardByte = 0xA5;

/// All ones are a NaN in every float type, but as an integer they are -1, a likely result.
int poisonByte(ScalarType type) {
    return isFloat(type) ? 0xFF : 0xCD;
}

}  // namespace

HostBuffer::HostBuffer(std::size_t contentBytes) : m_contentBytes(contentBytes) {
    // Page faults would cost more than filling the buffer does.
    constexpr std::size_t hugePage = 2 << 20;
    const std::size_t alignment = wholeBytes() >= hugePage ? hugePage : guardBytes;
    const std::size_t bytes = (wholeBytes() + alignment - 1) / alignment * alignment;
    m_memory.reset(static_cast<char*>(std::aligned_alloc(alignment, bytes)));
    if (!m_memory) throw Error(fmt::format("the host has no room for {}", formatBytes(bytes)));
    if (alignment == hugePage) madvise(whole(), bytes, MADV_HUGEPAGE);
    std::memset(whole(), guardByte, guardBytes);
    std::memset(content() + contentBytes, guardByte, guardBytes);
}

Workspace::Workspace(Device& device, const DeviceInfo& info)
    : m_device(device),
      m_info(info),
      // Twice over, since replacement is not strictly by age. A server CPU's cache is mostly other
      // cores', and takes long to write.
      m_flushBytes(info.isCpu ? std::clamp<std::size_t>(info.cacheBytes, 1 << 20, 32 << 20) / 4 * 4
                              : 2 * info.cacheBytes / 4 * 4),
      m_flush(device.allocate(m_flushBytes, Placement::Device)) {
    if (!m_flush) throw Error(fmt::format("{} has no free memory", info.id));
}

std::string_view Workspace::file(const Fill& fill) const {
    return fill.kind == Fill::Kind::File ? *m_files.at(fill.file) : std::string_view();
}

void Workspace::beginTrial() {
    constexpr std::size_t mostItems = 256;
    const std::size_t room = std::min<std::size_t>(m_info.memoryBytes / 4, std::size_t{4} << 30);
    const auto idleBytes = [&] {
        std::size_t bytes = 0;
        for (const auto& [key, item] : m_items) bytes += item.lastTrial < m_trial ? item.bytes : 0;
        return bytes;
    };
    while ((m_items.size() > mostItems || idleBytes() > room) && evictOne()) {
    }
    ++m_trial;
}

bool Workspace::evictOne() {
    const auto oldest = std::ranges::min_element(
        m_items, {}, [](const auto& entry) { return entry.second.lastTrial; });
    if (oldest == m_items.end() || oldest->second.lastTrial == m_trial) return false;
    m_items.erase(oldest);
    return true;
}

std::unique_ptr<DeviceMemory> Workspace::allocate(std::size_t bytes, const Argument& argument) {
    do {
        if (auto memory = m_device.allocate(bytes, Placement::Device)) return memory;
    } while (evictOne());
    throw InputError(argument.location,
                     fmt::format("{} has no room left for '{}' ({}) and the copies that check it",
                                 m_info.id, argument.name, formatBytes(bytes)));
}

Upload Workspace::upload(const HostBuffer& host, const Argument& argument) {
    Upload made{allocate(host.wholeBytes(), argument), host.wholeBytes(),
                hashBytes({host.whole(), host.wholeBytes()})};
    m_device.write(*made.memory, host.whole(), made.bytes);
    return made;
}

bool Workspace::isIntact(const Upload& upload) {
    if (!upload.memory) return true;
    const HostBuffer now(upload.bytes - 2 * guardBytes);
    m_device.read(*upload.memory, 0, upload.bytes, now.whole());
    return hashBytes({now.whole(), upload.bytes}) == upload.hash;
}

bool Workspace::dropDamaged() {
    return std::erase_if(m_items, [&](const auto& entry) {
               const Item& item = entry.second;
               if (item.lastTrial != m_trial) return false;
               if (const auto* data = std::get_if<Buffer>(&item.data))
                   return !isIntact(data->initial);
               return !isIntact(std::get<Bounds>(item.data).low) ||
                      !isIntact(std::get<Bounds>(item.data).span);
           }) > 0;
}

Buffer& Workspace::buffer(const BoundArgument& argument, const Scope& scope) {
    if (const auto known = m_items.find(argument.contentKey); known != m_items.end()) {
        Buffer& data = std::get<Buffer>(known->second.data);
        // While it lay unused, nobody checked whether a stray write hit it.
        if (std::exchange(known->second.lastTrial, m_trial) + 1 < m_trial && data.working) {
            m_device.copy(*data.initial.memory, *data.working, data.initial.bytes);
        }
        return data;
    }
    const Argument& definition = argument.definition;
    Buffer made{HostBuffer(argument.bytes())};
    if (definition.fill.kind == Fill::Kind::None) {
        std::memset(made.host.content(), poisonByte(definition.type.scalar), argument.bytes());
    } else {
        generate(definition.fill, scope, file(definition.fill), definition.type.scalar,
                 argument.count, made.host.content());
    }
    if (definition.kind == Argument::Kind::Buffer) {
        made.initial = upload(made.host, definition);
        made.working = allocate(made.host.wholeBytes(), definition);
        m_device.copy(*made.initial.memory, *made.working, made.host.wholeBytes());
    }
    Item item{std::move(made), 2 * argument.bytes(), m_trial};
    return std::get<Buffer>(
        m_items.emplace(argument.contentKey, std::move(item)).first->second.data);
}

Bounds* Workspace::bounds(const Hash& key) {
    const auto known = m_items.find(key);
    if (known == m_items.end()) return nullptr;
    known->second.lastTrial = m_trial;
    return &std::get<Bounds>(known->second.data);
}

Bounds& Workspace::storeBounds(const Hash& key, const BoundArgument& output,
                               const ArrayView& expected, const std::uint8_t* mask) {
    const HostBuffer low(output.bytes());
    const HostBuffer span(output.bytes());
    makeBounds(expected, mask, elementAllowance(output.definition.tolerance, expected, mask),
               low.content(), span.content());
    Item item{Bounds{upload(low, output.definition), upload(span, output.definition)},
              2 * output.bytes(), m_trial};
    return std::get<Bounds>(m_items.insert_or_assign(key, std::move(item)).first->second.data);
}

Arrays Workspace::arrays(const Launch& launch) {
    Arrays arrays;
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        if (definition.kind == Argument::Kind::Buffer ||
            definition.kind == Argument::Kind::Symbol) {
            arrays[definition.name] =
                buffer(argument, launch.scope).host.view(definition.type.scalar);
        }
    }
    return arrays;
}

HostBuffer Workspace::download(const BoundArgument& argument, const Scope& scope) {
    HostBuffer host(argument.bytes());
    m_device.read(*buffer(argument, scope).working, guardBytes, argument.bytes(), host.content());
    return host;
}

void Workspace::restore(const BoundArgument& argument, const Scope& scope) {
    const Buffer& data = buffer(argument, scope);
    m_device.copy(*data.initial.memory, *data.working, data.host.wholeBytes());
}

Call Workspace::bind(const Launch& launch) {
    Call call{&launch.binary, 0, {launch.block, launch.grid, launch.sharedBytes}};
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        if (definition.kind == Argument::Kind::Scalar) {
            call.arguments.emplace_back(argument.value);
        } else if (definition.kind == Argument::Kind::Local) {
            call.arguments.emplace_back(LocalMemory{argument.bytes()});
        } else if (definition.kind == Argument::Kind::Buffer) {
            call.arguments.emplace_back(
                Pointer{buffer(argument, launch.scope).working.get(), true});
        }
        // A configuration may have compiled the symbol out.
        const auto symbol =
            std::ranges::find(launch.binary.symbols, symbolOf(definition), &Symbol::name);
        if (symbol == launch.binary.symbols.end()) continue;
        if (argument.bytes() > symbol->bytes) {
            throw LaunchRefused(fmt::format("'{}' has {}, but the symbol {} holds only {}",
                                            definition.name, formatBytes(argument.bytes()),
                                            symbol->name, formatBytes(symbol->bytes)));
        }
        m_device.setSymbol(launch.binary, *symbol, buffer(argument, launch.scope).host.text());
    }
    return call;
}

void Workspace::flushCache() {
    m_device.fill(*m_flush, m_flushBytes);
}

}  // namespace hone
