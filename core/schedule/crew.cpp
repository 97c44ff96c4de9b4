#include "core/schedule/crew.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <thread>

#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/remote/device_name.h"

namespace hone {

void requireIdentical(const DeviceInfo& first, const DeviceInfo& device) {
    const auto identity = [](const DeviceInfo& info) {
        return std::tie(info.api, info.name, info.target, info.driver, info.compiler,
                        info.multiprocessors);
    };
    if (identity(device) != identity(first)) {
        throw InputError(fmt::format(
            "only identical devices can share the work, but {} is {} ({}) and {} is {} ({})",
            first.id, first.name, first.driver, device.id, device.name, device.driver));
    }
}

Crew::Crew(Control& control, std::span<const std::string> devices, OpenDevice request,
           const Pipeline::Hooks& hooks)
    : m_note(hooks.note) {
    // At once, since a distant one takes seconds.
    std::vector<std::future<std::list<Member>>> openings;
    unsigned firstWorker = 0;
    for (const std::string& id : devices) {
        request.id = id;
        request.sharers =
            std::ranges::count(devices, DeviceName(id).place,
                               [](const std::string& other) { return DeviceName(other).place; });
        Pipeline::Hooks own = hooks;
        own.compiled = [compiled = hooks.compiled, firstWorker](Built built) {
            built.worker += firstWorker;
            compiled(built);
        };
        constexpr unsigned mostDistantWorkers = 1000;
        firstWorker += DeviceName(id).place.empty() ? std::max(1U, usableCores() / request.sharers)
                                                    : mostDistantWorkers;
        openings.push_back(std::async(std::launch::async, [&control, request, own] {
            std::list<Member> opened;
            opened.emplace_back(control, request, own);
            return opened;
        }));
    }
    for (std::size_t at = 0; at < devices.size(); ++at) {
        try {
            m_members.splice(m_members.end(), openings[at].get());
        } catch (const InputError&) {
            throw;
        } catch (const Error& error) {
            if (control.stopped() || m_absences.size() + 1 == devices.size()) throw;
            m_absences.push_back(fmt::format("{} is left out: {}", devices[at], error.what()));
            continue;
        }
        const DeviceInfo& device = m_members.back().pipeline.device();
        if (m_members.size() == 1) m_device = device;
        requireIdentical(m_device, device);
    }
    // Any of them stands for the others, as does the next allocation's, so results are reused.
    if (devices.size() > 1 || m_device.id.starts_with(slurmPrefix)) m_device.hardware = "any";
}

Crew::~Crew() {
    std::vector<std::jthread> closings;
    while (m_members.size() > 1) {
        std::list<Member> one;
        one.splice(one.end(), m_members, m_members.begin());
        closings.emplace_back([leaving = std::move(one)]() mutable { leaving.clear(); });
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
    try {
        chosen.pipeline.submit(std::move(job));
    } catch (const MachineLost&) {  // next() finds that out again, and hands its jobs on
    }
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
