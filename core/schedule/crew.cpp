#include "core/schedule/crew.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/stopwatch.h"

namespace hone {

Crew::Crew(Control& control, std::span<const std::string> devices, OpenDevice request,
           const Pipeline::Hooks& hooks)
    : m_note(hooks.note) {
    const auto sharers = static_cast<unsigned>(devices.size());
    for (const std::string& id : devices) {
        request.id = id;
        request.sharers = sharers;
        Pipeline::Hooks own = hooks;
        own.compiled = [compiled = hooks.compiled,
                        first =
                            m_members.size() * std::max(1U, usableCores() / sharers)](Built built) {
            built.worker += first;
            compiled(built);
        };
        const DeviceInfo& device = m_members.emplace_back(control, request, own).pipeline.device();
        if (m_members.size() == 1) m_device = device;
        const auto identity = [](const DeviceInfo& info) {
            return std::tie(info.api, info.name, info.target, info.driver, info.compiler,
                            info.multiprocessors);
        };
        if (identity(device) != identity(m_device)) {
            throw InputError(fmt::format(
                "only identical devices can share a search, but {} is {} ({}) and {} is {} ({})",
                m_device.id, m_device.name, m_device.driver, device.id, device.name,
                device.driver));
        }
    }
}

void Crew::submit(Job job) {
    m_votes = job.planner->checking() == Checking::Majority;
    give(std::move(job), nullptr);
}

void Crew::give(Job job, const Member* except) {
    Member& chosen = *std::ranges::min_element(m_members, {}, [&](const Member& member) {
        return std::pair(&member == except, m_narrow ? 0 : member.pipeline.pending());
    });
    if (m_members.size() > 1) chosen.jobs.emplace(job.plan.configuration, job);
    chosen.pipeline.submit(std::move(job));
}

std::size_t Crew::pending() const {
    std::size_t jobs = 0;
    for (const Member& member : m_members) jobs += member.pipeline.pending();
    return jobs;
}

std::vector<Configuration> Crew::cancel() {
    std::vector<Configuration> dropped;
    for (Member& member : m_members) {
        for (Configuration& configuration : member.pipeline.cancel()) {
            member.jobs.erase(configuration);
            dropped.push_back(std::move(configuration));
        }
    }
    return dropped;
}

std::optional<Finished> Crew::poll(Member& member) {
    // Under a vote, each trial must know of all before it.
    const bool mayStart = !m_votes || std::ranges::none_of(m_members, [&](const Member& other) {
        return &other != &member && other.pipeline.busy();
    });
    while (std::optional<Finished> finished = member.pipeline.poll(mayStart)) {
        if (const auto copy = member.jobs.lower_bound(finished->job.plan.configuration);
            copy != member.jobs.end() && copy->first == finished->job.plan.configuration)
            member.jobs.erase(copy);
        // A device that is dying looks like a kernel that crashes or hangs.
        const Status status = finished->measurement.status;
        const bool doubtful = finished->built.status == Status::Ok &&
                              (status == Status::Crash || status == Status::Timeout);
        if (!doubtful || m_members.size() == 1 || std::exchange(finished->job.secondOpinion, true))
            return finished;
        give(std::move(finished->job), &member);
    }
    return {};
}

std::optional<Finished> Crew::next(Seconds limit) {
    for (const Stopwatch waited;;) {
        std::vector<Machine*> machines;
        for (auto member = m_members.begin(); member != m_members.end();) {
            try {
                if (std::optional<Finished> finished = poll(*member)) {
                    // So that a device with a stream of results cannot keep the others waiting.
                    if (!m_narrow) m_members.splice(m_members.end(), m_members, member);
                    return finished;
                }
                machines.push_back(&member++->pipeline.machine());
            } catch (const Stopped&) {
                throw;
            } catch (const InputError&) {
                throw;
            } catch (const Error& error) {
                if (m_members.size() == 1) throw;
                m_note(fmt::format("{} is lost, and the other devices take over its work: {}",
                                   member->pipeline.device().id, error.what()));
                std::multimap<Configuration, Job> orphans = std::move(member->jobs);
                member = m_members.erase(member);
                for (auto& [configuration, job] : orphans) give(std::move(job), nullptr);
            }
        }
        if (waited.elapsed() >= limit) return {};
        Machine::awaitAny(machines, limit - waited.elapsed());
    }
}

}  // namespace hone
