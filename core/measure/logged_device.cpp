#include "core/measure/logged_device.h"

#include <algorithm>

namespace hone {
namespace {

/// Smaller copies are the checker's verdicts.
constexpr std::size_t fewestBytes = 1024;

}  // namespace

std::vector<Operation> LoggedDevice::takeOperations() {
    const double now = m_clock.elapsed().count();
    for (Operation& operation : m_operations) operation.start -= now;
    m_entries.clear();
    return std::exchange(m_operations, {});
}

void LoggedDevice::nameFunctions(const Binary& binary, std::span<const Entry> entries) {
    m_entries[&binary] = entries;
}

void LoggedDevice::add(Operation operation, const Stopwatch& watch) {
    operation.seconds = watch.elapsed().count();
    operation.start = m_clock.elapsed().count() - operation.seconds;
    m_operations.push_back(std::move(operation));
}

void LoggedDevice::addBurst(std::span<const Call> calls, std::uint64_t launches,
                            const Stopwatch& watch, double busySeconds) {
    std::vector<std::string> names;
    for (const Call& call : calls) {
        const std::string& name = m_entries.at(call.binary)[call.function].name;
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    add({.name = join(names, " + "), .launches = launches, .busySeconds = busySeconds}, watch);
}

void LoggedDevice::write(DeviceMemory& to, const void* from, std::size_t bytes) {
    const Stopwatch watch;
    m_device.write(to, from, bytes);
    if (bytes >= fewestBytes) add({.isCopy = true, .name = "to device", .bytes = bytes}, watch);
}

void LoggedDevice::read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) {
    const Stopwatch watch;
    m_device.read(from, offset, bytes, to);
    if (bytes >= fewestBytes) add({.isCopy = true, .name = "from device", .bytes = bytes}, watch);
}

std::vector<Sample> LoggedDevice::time(std::span<const Call> calls, unsigned count,
                                       const Binary& helpers,
                                       const std::function<void()>& prepare) {
    const Stopwatch watch;
    std::vector<Sample> samples = m_device.time(calls, count, helpers, prepare);
    double busySeconds = 0;
    for (const Sample& sample : samples) busySeconds += sample.milliseconds / 1e3;
    addBurst(calls, count, watch, busySeconds);
    return samples;
}

}  // namespace hone
