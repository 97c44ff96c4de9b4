#include "core/power/knob_journal.h"

#include <fmt/core.h>

#include <thread>

#include "core/base/files.h"
#include "core/measure/device.h"
#include "core/power/knob_names.h"

namespace hone {

// Machines may share a home folder, and a restart undoes everything, so the name has the boot's id.
KnobJournal::KnobJournal(const DeviceInfo& device)
    : m_file(cacheFolder() / fmt::format("restore-{}-{}", device.hardware,
                                         readSystemFile("/proc/sys/kernel/random/boot_id"))) {}

void KnobJournal::apply(Governor& governor, const Knobs& knobs) const {
    for (const auto& [knob, value] : knobs) {
        const auto [least, most] = governor.range(knob);
        if (value < least || value > most) {
            throw LaunchRefused(
                fmt::format("the device takes a {} from {} to {} only", nameOf(knob), least, most));
        }
    }
    create_directories(m_file.parent_path());
    std::string journal;
    for (const auto& [knob, value] : knobs) {
        const std::string before = journal;
        journal += fmt::format("{} {}\n", nameOf(knob), governor.state(knob));
        writeFile(m_file, journal, Durability::Unsynced);
        try {
            governor.set(knob, value);
        } catch (const Error&) {
            // Who may not change a setting may not restore it either.
            writeFile(m_file, before, Durability::Unsynced);
            throw;
        }
    }
}

bool KnobJournal::pending() const {
    std::error_code unreadable;
    return exists(m_file, unreadable);
}

void KnobJournal::awaitUndone() const {
    for (int tries = 0; tries < 500 && pending(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

void KnobJournal::undo(Governor& governor) const {
    const std::string journal = readFile(m_file);
    for (const std::string_view line : split(journal, '\n')) {
        const std::size_t space = line.find(' ');
        if (const std::optional<Knob> knob = knobNamed(line.substr(0, space)))
            governor.restore(*knob, std::string(line.substr(space + 1)));
    }
    remove(m_file);
}

}  // namespace hone
