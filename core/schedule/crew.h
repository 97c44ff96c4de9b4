#pragma once

#include <list>

#include "core/schedule/pipeline.h"

namespace hone {

/// Throws InputError unless their times compare.
void requireIdentical(const DeviceInfo& first, const DeviceInfo& device);

/// Identical devices that share one stream of jobs. When one is lost, the others take over its
/// jobs.
class Crew {
public:
    /// Throws InputError unless the devices are identical. `request` is for each of them.
    Crew(Control& control, std::span<const std::string> devices, OpenDevice request,
         const Pipeline::Hooks& hooks);

    ~Crew();

    /// Of the devices that could not be opened.
    [[nodiscard]] const std::vector<std::string>& absences() const { return m_absences; }
    /// The first device.
    [[nodiscard]] const DeviceInfo& device() const { return m_device; }
    [[nodiscard]] bool paused() { return m_members.front().pipeline.machine().paused(); }
    /// From now on jobs go to one device, so that their times compare.
    void narrow() { m_narrow = true; }

    /// These are as in Pipeline.
    void submit(Job job);
    [[nodiscard]] std::size_t pending() const;
    std::vector<Configuration> cancel();
    /// The next job to finish, unless `limit` passes first.
    std::optional<Finished> next(Seconds limit);

private:
    struct Member {
        Member(Control& control, const OpenDevice& request, const Pipeline::Hooks& hooks)
            : pipeline(control, request, hooks) {}

        Pipeline pipeline;
        /// What it has not returned yet; kept only while another could take over.
        std::multimap<Configuration, Job> jobs;
    };

    void give(Job job, const Member* except);
    std::optional<Finished> poll(Member& member);

    std::list<Member> m_members;
    std::vector<std::string> m_absences;
    DeviceInfo m_device;
    std::function<void(const std::string&)> m_note;
    bool m_narrow = false;
    bool m_votes = false;
};

}  // namespace hone
