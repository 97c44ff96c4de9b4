#include "core/measure/workspace.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "core/measure/bounds.h"
#include "core/measure/calls.h"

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

std::unique_ptr<DeviceMemory> Workspace::allocate(std::size_t bytes, const Argument& argument,
                                                  Placement placement) {
    do {
        if (auto memory = m_device.allocate(bytes, placement)) return memory;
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
               const auto* bounds = std::get_if<Bounds>(&item.data);
               return bounds != nullptr && (!isIntact(bounds->low) || !isIntact(bounds->span));
           }) > 0;
}

template <class Data>
Data* Workspace::find(const Hash& key) {
    const auto known = m_items.find({key, typeid(Data)});
    if (known == m_items.end()) return nullptr;
    Data& data = std::get<Data>(known->second.data);
    if constexpr (std::is_same_v<Data, Buffer>) {
        // While it lay unused, nobody checked whether a stray write hit it.
        if (known->second.lastTrial + 1 < m_trial)
            m_device.copy(*data.initial.memory, *data.working, data.initial.bytes);
    }
    known->second.lastTrial = m_trial;
    return &data;
}

template <class Data>
Data& Workspace::keep(const Hash& key, Data data, std::size_t bytes) {
    Item item{std::move(data), bytes, m_trial};
    return std::get<Data>(
        m_items.insert_or_assign({key, typeid(Data)}, std::move(item)).first->second.data);
}

const HostBuffer& Workspace::exactContent(const BoundArgument& argument, const Launch& launch) {
    if (const HostBuffer* known = find<HostBuffer>(argument.exactKey)) return *known;
    const Fill& fill = argument.definition.fill;
    const std::size_t bytes = argument.count * sizeOf(argument.exactType);
    HostBuffer made(bytes);
    generate(fill, launch.scope, file(fill), argument.exactType, argument.count, made.content(),
             arrays(fill.first, launch));
    return keep(argument.exactKey, std::move(made), bytes);
}

const HostBuffer& Workspace::content(const BoundArgument& argument, const Launch& launch) {
    const ScalarType type = argument.definition.type.scalar;
    const bool filled = argument.definition.fill.kind != Fill::Kind::None;
    if (filled && type == argument.exactType) return exactContent(argument, launch);
    if (const HostBuffer* known = find<HostBuffer>(argument.contentKey)) return *known;
    HostBuffer made(argument.bytes());
    if (filled) {
        convertScalars(exactContent(argument, launch).view(argument.exactType), type,
                       made.content());
    } else {
        std::memset(made.content(), poisonByte(type), argument.bytes());
    }
    return keep(argument.contentKey, std::move(made), argument.bytes());
}

Buffer& Workspace::buffer(const BoundArgument& argument, const Launch& launch) {
    if (Buffer* known = find<Buffer>(argument.contentKey)) return *known;
    const Argument& definition = argument.definition;
    Buffer made{upload(content(argument, launch), definition)};
    made.working = allocate(made.initial.bytes, definition, definition.placement);
    m_device.copy(*made.initial.memory, *made.working, made.initial.bytes);
    return keep(argument.contentKey, std::move(made), 2 * argument.bytes());
}

Bounds* Workspace::bounds(const Hash& key) {
    return find<Bounds>(key);
}

Bounds& Workspace::storeBounds(const Hash& key, const BoundArgument& output,
                               const ArrayView& expected, const std::uint8_t* mask) {
    const HostBuffer low(output.bytes());
    const HostBuffer span(output.bytes());
    makeBounds(expected, mask, elementAllowance(output.definition.tolerance, expected, mask),
               low.content(), span.content());
    return keep(key, Bounds{upload(low, output.definition), upload(span, output.definition)},
                2 * output.bytes());
}

Arrays Workspace::arrays(const Expression& expression, const Launch& launch) {
    Arrays arrays;
    if (expression.empty()) return arrays;
    const std::vector<std::string> names = expression.names();
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        if (definition.fill.kind != Fill::Kind::None &&
            std::ranges::count(names, definition.name) > 0)
            arrays[definition.name] = exactContent(argument, launch).view(argument.exactType);
    }
    return arrays;
}

HostBuffer Workspace::download(const BoundArgument& argument, const Launch& launch) {
    HostBuffer host(argument.bytes());
    m_device.read(*buffer(argument, launch).working, guardBytes, argument.bytes(), host.content());
    return host;
}

void Workspace::restore(const BoundArgument& argument, const Launch& launch) {
    const Buffer& data = buffer(argument, launch);
    m_device.copy(*data.initial.memory, *data.working, data.initial.bytes);
}

void Workspace::restoreOutputs(const Launch& launch, bool poison) {
    for (const BoundArgument& argument : launch.arguments) {
        if (poison ? argument.isWritten() : argument.isUpdated()) restore(argument, launch);
    }
}

void Workspace::setSymbols(const Launch& launch, Device& device) {
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        // A configuration may have compiled the symbol out.
        const auto symbol =
            std::ranges::find(launch.binary.symbols, symbolOf(definition), &Symbol::name);
        if (symbol == launch.binary.symbols.end()) continue;
        if (argument.bytes() > symbol->bytes) {
            throw LaunchRefused(fmt::format("'{}' has {}, but the symbol {} holds only {}",
                                            definition.name, formatBytes(argument.bytes()),
                                            symbol->name, formatBytes(symbol->bytes)));
        }
        device.setSymbol(launch.binary, *symbol, content(argument, launch).text());
    }
}

std::vector<Call> Workspace::bind(const Launch& launch, std::uint64_t reps) {
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.onDevice()) buffer(argument, launch);
    }
    setSymbols(launch, m_device);
    return makeCalls(launch, reps, [&](const BoundArgument& argument) {
        return buffer(argument, launch).working.get();
    });
}

void Workspace::flushCache() {
    m_device.fill(*m_flush, m_flushBytes);
}

}  // namespace hone
