#include "backends/host/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include "backends/backends.h"

namespace hone::host {
namespace {

class Pages final : public DeviceMemory {
public:
    explicit Pages(std::size_t bytes)
        : m_page(sysconf(_SC_PAGESIZE)),
          m_bytes((bytes + m_page - 1) / m_page * m_page),
          m_start(
              mmap(nullptr, m_bytes + 2 * m_page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {}
    ~Pages() override {
        if (m_start != MAP_FAILED) munmap(m_start, m_bytes + 2 * m_page);
    }
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;

    [[nodiscard]] bool makeUsable() const {
        return m_start != MAP_FAILED &&
               mprotect(hostAddress(), m_bytes, PROT_READ | PROT_WRITE) == 0;
    }

    [[nodiscard]] char* hostAddress() const override {
        return static_cast<char*>(m_start) + m_page;
    }

private:
    std::size_t m_page;
    std::size_t m_bytes;
    void* m_start;
};

}  // namespace

std::unique_ptr<DeviceMemory> allocatePages(std::size_t bytes) {
    auto pages = std::make_unique<Pages>(bytes);
    return pages->makeUsable() ? std::move(pages) : nullptr;
}

std::unique_ptr<Device> openPinningDevice() {
    try {
        // HIP source runs on both vendors' GPUs.
        const DeviceInfo gpu = findDevice("", Language::Hip, false);
        return backendFor(gpu.api).open(gpu);
    } catch (const InputError&) {
        throw LaunchRefused(
            "pinned memory needs a CUDA or HIP device, and this machine has none; "
            "`hone devices` says what is missing");
    }
}

}  // namespace hone::host
