#include "backends/host/processor.h"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace hone::host {
namespace {

/// Of the first core.
std::map<std::string, std::string> processorFacts() {
    std::map<std::string, std::string> facts;
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line) && !line.empty();) {
        const std::size_t colon = line.find(':');
        facts.emplace(trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1)));
    }
    return facts;
}

std::uint64_t lastLevelCacheBytes() {
    std::uint64_t bytes = 0;
    for (int level = 0;; ++level) {
        std::ifstream file(fmt::format("/sys/devices/system/cpu/cpu0/cache/index{}/size", level));
        std::uint64_t kibibytes = 0;
        if (!(file >> kibibytes)) break;
        bytes = std::max(bytes, kibibytes << 10);
    }
    if (bytes > 0) return bytes;
    // Some containers have no /sys.
    return std::max({sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE), 0L});
}

std::uint32_t usableCores() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : sysconf(_SC_NPROCESSORS_ONLN);
}

}  // namespace

DeviceInfo describeProcessor() {
    std::map<std::string, std::string> facts = processorFacts();
    std::string kind;
    for (const char* key : {"vendor_id", "cpu family", "model", "flags", "CPU implementer",
                            "CPU part", "Features", "cpu", "isa"}) {
        kind += facts[key] + '\n';
    }
    const std::string name = facts["model name"].empty() ? "CPU" : facts["model name"];
    const std::uint64_t memoryBytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return {.id = "host",
            .name = name,
            .api = Api::Host,
            .isCpu = true,
            .target = name + " " + hashBytes(kind).hex().substr(0, 8),
            .hardware = "cpu",
            .memoryBytes = memoryBytes,
            .largestBufferBytes = memoryBytes,
            .cacheBytes = lastLevelCacheBytes(),
            .multiprocessors = usableCores()};
}

}  // namespace hone::host
