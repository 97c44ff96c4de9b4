#include "backends/worker/device_turn.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <csignal>

#include "backends/sensors/sensors.h"

namespace hone {
namespace {

Descriptor openDeviceLock(const DeviceInfo& device) {
    const std::string path = "/tmp/hone-" + device.hardware + ".lock";
    Descriptor lock(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK));
    if (lock.valid()) return lock;
    lock = Descriptor(
        open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK | O_CREAT, 0444));
    fchmod(lock.get(), 0444);
    return lock;
}

}  // namespace

DeviceTurns::DeviceTurns(const DeviceInfo& device)
    : m_device(device), m_lock(openDeviceLock(device)), m_journal(device) {}

Governor& DeviceTurns::governor() {
    if (!m_governor) m_governor = openGovernor(m_device);
    return *m_governor;
}

void DeviceTurns::restore() {
    if (!m_journal.pending()) return;
    try {
        m_journal.undo(governor());
    } catch (const Error& error) {
        throw Error(fmt::format("the settings of {} are still changed, as {} records, and {}",
                                m_device.id, m_journal.file().string(), error.what()));
    }
}

bool DeviceTurns::take(const Knobs& knobs, const std::function<void()>& work) {
    if (!knobs.empty() && !m_guardian) {
        governor();
        m_guardian.emplace(guardianRole);
        m_guardian->channel().send(m_device);
        if (!m_guardian->channel().awaitMessage())
            throw Error("cannot start the process that restores clocks");
    }
    const bool waits = flock(m_lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    while (waits && flock(m_lock.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    std::exception_ptr failure;
    try {
        restore();
        if (!knobs.empty()) m_journal.apply(governor(), knobs);
        work();
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    if (!knobs.empty()) restore();
    flock(m_lock.get(), LOCK_UN);
    if (failure) std::rethrow_exception(failure);
    return waits;
}

void guard(Channel& worker) {
    // These often go to all of a user's processes at once.
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) std::signal(number, SIG_IGN);
    const std::optional<Message> message = worker.awaitMessage();
    if (!message) return;
    DeviceTurns turns(std::get<DeviceInfo>(*message));
    turns.governor();  // there may be little time for it later
    worker.send(*message);
    while (worker.awaitMessage()) {
    }
    turns.take({}, [] {});
}

}  // namespace hone
