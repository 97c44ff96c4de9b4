#include "tests/rocm/double/machine.h"

#include <chrono>
#include <fstream>
#include <thread>

namespace hone::test::amd {

std::string setting(const std::string& name, const std::string& otherwise) {
    const char* value = std::getenv(("HIP_DOUBLE_" + name).c_str());
    return value != nullptr ? value : otherwise;
}

void demand(bool holds, std::string_view rule) {
    if (holds) return;
    std::ofstream(setting("FOLDER", ".") + "/complaints", std::ios::app) << rule << '\n';
    throw Failure{invalidValue};
}

Machine& Machine::instance() {
    // Never destroyed, since a program may free memory as it exits.
    static auto* const machine = new Machine;
    return *machine;
}

void Machine::open(int ordinal) {
    demand(m_ordinal.value_or(ordinal) == ordinal, "a process uses one device");
    m_ordinal = ordinal;
    if (isDead()) m_fault = deviceLost;
    requireUsable();
}

void Machine::requireUsable() const {
    demand(m_ordinal.has_value(), "hipSetDevice comes first");
    if (m_fault != Result::Success) throw Failure{m_fault};
}

void* Machine::allocate(std::size_t bytes, std::optional<unsigned> hostFlags) {
    demand(!captured, "nothing is allocated during a capture");
    if (bytes > std::size_t{1} << 30) throw Failure{Result::OutOfMemory};
    Block block{std::vector<char>(bytes, '\xCD'), hostFlags};
    char* address = block.bytes.data();
    m_blocks.emplace(address, std::move(block));
    return address;
}

void Machine::release(void* address, bool onHost) {
    drain();
    const auto found = m_blocks.find(static_cast<char*>(address));
    demand(found != m_blocks.end() && found->second.hostFlags.has_value() == onHost,
           "memory is freed once, and as it was allocated");
    m_blocks.erase(found);
}

const Machine::Block* Machine::blockOf(const void* address, std::size_t bytes) const {
    const auto* first = static_cast<const char*>(address);
    const auto found = m_blocks.lower_bound(first);
    if (found == m_blocks.end()) return nullptr;
    return first - found->first + bytes <= found->second.bytes.size() ? &found->second : nullptr;
}

void Machine::enqueue(void* stream, Work work) {
    constexpr std::size_t queueCapacity = 1024;
    demand(stream == this, "work goes to the stream that was created");
    if (captured) {
        captured->push_back(std::move(work));
        return;
    }
    // A host that finds the queue full waits for it.
    if (m_queue.size() == queueCapacity) runNext();
    m_queue.push_back(std::move(work));
}

void Machine::drain() {
    demand(!captured, "nothing waits for a stream during its capture");
    while (!m_queue.empty()) runNext();
}

void Machine::runNext() {
    const Work work = std::move(m_queue.front());
    m_queue.pop_front();
    try {
        work();
    } catch (const Failure& failure) {
        m_fault = failure.result;
        throw;
    }
}

void Machine::countLaunch() {
    if (isDead()) throw Failure{deviceLost};
    std::ofstream(launchesFile(), std::ios::app) << '.';
    const std::chrono::duration<double, std::milli> length(std::stod(setting("LAUNCH_MS", "0")));
    std::this_thread::sleep_for(length);
    const double jitter = std::stod(setting("JITTER_MS", "0"));
    milliseconds += length.count() + std::uniform_real_distribution(-jitter, jitter)(m_random);
    eventDelay = std::stod(setting("LATER_EVENT_MS", "0"));
}

std::filesystem::path Machine::launchesFile() const {
    return setting("FOLDER", ".") + "/launches-" + std::to_string(m_ordinal.value());
}

bool Machine::isDead() const {
    const std::string limit = setting("DIES_" + std::to_string(m_ordinal.value()), "");
    if (limit.empty()) return false;
    return (exists(launchesFile()) ? file_size(launchesFile()) : 0) >= std::stoul(limit);
}

}  // namespace hone::test::amd
