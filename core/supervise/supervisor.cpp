#include "core/supervise/supervisor.h"

#include <sys/resource.h>

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/power/knob_journal.h"
#include "core/supervise/compile_pool.h"
#include "core/supervise/device_slot.h"
#include "core/supervise/scratch.h"

namespace hone {
namespace {

class Supervisor {
public:
    /// `journal` is set if its device's settings may be changed.
    Supervisor(Channel& client, std::optional<KnobJournal>& journal)
        : m_client(client),
          m_journal(journal),
          m_device(m_scratch.path() / "device",
                   [this](const Message& message) { fromDevice(message); }) {
        tidyCache(m_cache);
    }

    void run() {
        while (true) {
            // A long stream of builds must not keep the workers waiting.
            constexpr int mostAtOnce = 64;
            int taken = 0;
            for (; taken < mostAtOnce; ++taken) {
                std::optional<Message> message = m_client.receive();
                if (!message) break;
                fromClient(std::move(*message));
            }
            if (m_client.closed()) return;
            std::optional<Seconds> limit = m_device.advance();
            std::vector<pollfd> interests;
            if (m_pool) {
                m_pool->setFrozen(m_paused || (m_timesOnCpu && m_device.inTrial()));
                if (const auto soon = m_pool->advance())
                    limit = std::min(limit.value_or(*soon), *soon);
                m_pool->addInterests(interests);
            }
            m_device.addInterests(interests);
            interests.push_back(m_client.interest());
            awaitAny(interests, taken == mostAtOnce ? Seconds(0) : limit);
        }
    }

private:
    void fromClient(Message message) {
        if (auto* build = std::get_if<Build>(&message)) {
            m_pool.value().submit(std::move(*build));
        } else if (std::holds_alternative<CancelBuilds>(message)) {
            m_pool.value().cancel();
        } else if (const auto* pause = std::get_if<Pause>(&message)) {
            m_paused = pause->paused;
        } else if (const auto* offer = std::get_if<KeptFile>(&message)) {
            m_client.send(KeptFile{offer->hash, useKept(offer->hash)});
        } else {
            if (const auto* file = std::get_if<DataFile>(&message)) {
                if (m_offered.contains(file->hash)) m_cache.write(file->hash, *file->content);
                m_offered[file->hash] = true;
            }
            if (const auto* request = std::get_if<OpenDevice>(&message)) m_request = *request;
            if (m_timesOnCpu) m_pool->setFrozen(true);
            m_device.send(message);
        }
    }

    bool useKept(const Hash& hash) {
        bool& used = m_offered[hash];
        if (std::optional<std::string> content = used ? std::nullopt : m_cache.read(hash)) {
            m_device.send(DataFile{hash, std::make_shared<const std::string>(std::move(*content))});
            used = true;
        }
        return used;
    }

    void fromDevice(const Message& message) {
        m_client.send(message);
        if (const auto* device = std::get_if<DeviceInfo>(&message)) {
            if (m_request.allowClockChanges) m_journal.emplace(*device);
            m_timesOnCpu = device->isCpu;
            m_pool.emplace(*device, std::max(1U, usableCores() / m_request.sharers), m_cache,
                           m_scratch.path(), [this](const Built& built) { m_client.send(built); });
        }
    }

    Channel& m_client;
    std::optional<KnobJournal>& m_journal;
    TemporaryFolder m_scratch = makeScratch();
    BinaryCache m_cache{cacheFolder() / "binaries"};
    DeviceSlot m_device;
    std::optional<CompilePool> m_pool;
    /// Data files, and whether the device has them.
    std::map<Hash, bool> m_offered;
    OpenDevice m_request;
    bool m_timesOnCpu = false;
    bool m_paused = false;
};

}  // namespace

void supervise(Channel& client) {
    // A kernel's crash is a result, not something to keep a core dump of.
    const rlimit noCoreDumps{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreDumps);
    std::optional<KnobJournal> journal;
    try {
        Supervisor(client, journal).run();
    } catch (const std::exception& error) {
        client.send(Failure::of(error));
        client.awaitSent();
    }
    // A container or a job that ends with Hone would take the guardian with it.
    if (journal) journal->awaitUndone();
}

}  // namespace hone
