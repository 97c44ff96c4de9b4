#include "backends/cupti/cache_cleaner.h"

namespace hone::cupti {
namespace {

constexpr std::uint64_t cleanerBlock = 256;
constexpr std::uint64_t cleanedSector = 32;

/// Each thread reads one sector. The driver compiles this, which saves loading a compiler.
constexpr const char* cleanerPtx = R"(
.version 7.0
.target sm_70
.address_size 64
.visible .entry hone_clean(.param .u64 memory) {
    .reg .u32 %block, %thread, %index, %word;
    .reg .u64 %address;
    ld.param.u64 %address, [memory];
    mov.u32 %block, %ctaid.x;
    mov.u32 %thread, %tid.x;
    mad.lo.u32 %index, %block, 256, %thread;
    mad.wide.u32 %address, %index, 32, %address;
    ld.volatile.global.u32 %word, [%address];
    ret;
}
)";

}  // namespace

CacheCleaner::CacheCleaner(Device& device, const DeviceInfo& info)
    : m_device(device),
      m_bytes(4 * info.cacheBytes),
      m_memory(device.allocate(m_bytes, Placement::Device)),
      m_binary{.image = std::make_shared<const std::string>(cleanerPtx),
               .imageHash = hashBytes(cleanerPtx),
               .functions = {{"hone_clean"}}} {
    if (!m_memory)
        throw ProbeRefused("the device has no room for the buffer that clears its cache");
    // Memory that was never written may be compressed, and take no room in the cache.
    device.fill(*m_memory, m_bytes);
}

void CacheCleaner::enqueue() {
    m_device.launch({.binary = &m_binary,
                     .geometry = {.block = {cleanerBlock, 1, 1},
                                  .grid = {m_bytes / cleanedSector / cleanerBlock, 1, 1}},
                     .arguments = {Pointer{m_memory.get()}}});
}

}  // namespace hone::cupti
