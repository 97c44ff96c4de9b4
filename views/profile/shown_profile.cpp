#include "views/profile/shown_profile.h"

#include "core/profile/profile_store.h"

namespace hone {
namespace {

struct LoadedProfiles {
    std::vector<Profile> stored;
    std::shared_ptr<const ProfileStudy> study;
};

LoadedProfiles loadProfiles(const std::filesystem::path& database, std::int64_t wanted,
                            std::int64_t baseline) {
    if (!exists(database)) return {};
    LoadedProfiles loaded{listProfiles(database)};
    if (loaded.stored.empty()) return loaded;
    const auto read = [&](std::int64_t id) {
        return std::make_shared<const Profile>(loadProfile(database, id));
    };
    if (wanted == 0) wanted = loaded.stored.back().id;
    loaded.study = std::make_shared<const ProfileStudy>(
        read(wanted), baseline == 0 || baseline == wanted ? nullptr : read(baseline));
    return loaded;
}

}  // namespace

ShownProfile::ShownProfile(ShownRun& shown) : m_shown(shown), m_loading(shown.reporter()) {
    connect(&shown, &ShownRun::runChanged, this, [this] {
        if (std::exchange(m_database, m_shown.data().database) == m_database) return;
        m_wantedBaseline = 0;
        m_stored.clear();
        m_study.reset();
        m_focus = {};
        emit changed();
        show(0);
    });
    connect(&shown, &ShownRun::selectionChanged, this, &ShownProfile::followSelection);
}

void ShownProfile::show(std::int64_t profile) {
    m_wanted = profile;
    load();
}

void ShownProfile::compareWith(std::int64_t baseline) {
    m_wantedBaseline = baseline;
    load();
}

void ShownProfile::focusOnLine(const SourcePlace& line) {
    const std::vector<std::uint32_t>& instructions = m_study->costAt(line).instructions;
    Focus focus{.line = line, .instructions = RowSet(instructions)};
    if (!instructions.empty()) {
        focus.instruction = std::ranges::max(instructions, {}, [this](std::uint32_t at) {
            return totalOf(m_study->profile().listing.instructions[at]);
        });
    }
    setFocus(std::move(focus));
}

void ShownProfile::focusOnInstruction(std::uint32_t instruction) {
    const SourcePlace* line = placeOf(m_study->profile().listing.instructions.at(instruction));
    setFocus({line != nullptr ? std::optional(*line) : std::nullopt, instruction, {instruction}});
}

void ShownProfile::clearFocus() {
    setFocus({});
}

void ShownProfile::setFocus(Focus focus) {
    m_focus = std::move(focus);
    emit focusChanged();
}

void ShownProfile::load() {
    m_loading.cancel();
    m_loading.start(std::bind_front(loadProfiles, m_database, m_wanted, m_wantedBaseline),
                    [this](LoadedProfiles loaded) {
                        const bool isSame = m_study && loaded.study &&
                                            m_study->profile().id == loaded.study->profile().id;
                        m_stored = std::move(loaded.stored);
                        m_study = std::move(loaded.study);
                        Focus before = std::exchange(m_focus, {});
                        emit changed();
                        if (isSame) return setFocus(std::move(before));
                        if (m_study && !m_study->hotInstructions().empty())
                            focusOnInstruction(m_study->hotInstructions().front());
                        if (m_wanted == 0) followSelection();
                    });
}

void ShownProfile::followSelection() {
    const Dataset& results = m_shown.data();
    if (!results.current || !m_study) return;
    const std::int64_t result = results.table.id(*results.current);
    const auto own =
        std::ranges::find(m_stored.rbegin(), m_stored.rend(), result, &Profile::result);
    if (own != m_stored.rend() && m_study->profile().result != result) show(own->id);
}

}  // namespace hone
