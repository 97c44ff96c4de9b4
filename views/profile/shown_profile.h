#pragma once

#include "core/analysis/profile_study.h"
#include "views/common/shown_run.h"

namespace hone {

/// The profile that the profile's views show, and what is chosen in it. It is one of the shown
/// run's database: the newest, until the user chooses another or selects a result that has one.
class ShownProfile : public QObject {
    Q_OBJECT

public:
    /// A line with all its instructions, or one instruction with its line.
    struct Focus {
        std::optional<SourcePlace> line;
        /// Of a line, the one that costs most.
        std::optional<std::uint32_t> instruction;
        RowSet instructions;
    };

    explicit ShownProfile(ShownRun& shown);

    /// Oldest first, as listProfiles() gives them.
    [[nodiscard]] const std::vector<Profile>& stored() const { return m_stored; }
    /// Null while there is none.
    [[nodiscard]] const std::shared_ptr<const ProfileStudy>& study() const { return m_study; }
    /// Its id, which stays while other profiles are shown; 0 for none.
    [[nodiscard]] std::int64_t baseline() const { return m_wantedBaseline; }
    [[nodiscard]] const Focus& focus() const { return m_focus; }

    /// Both by id, and in the background. A baseline of 0 is none.
    void show(std::int64_t profile);
    void compareWith(std::int64_t baseline);
    void focusOnLine(const SourcePlace& line);
    void focusOnInstruction(std::uint32_t instruction);
    void clearFocus();

    /// For a view's BackgroundJob.
    [[nodiscard]] std::function<void(const QString&)> reporter() { return m_shown.reporter(); }

signals:
    /// The study, the list, or both.
    void changed();
    void focusChanged();
    /// For the status bar.
    void done(const QString& message);

private:
    void load();
    void followSelection();
    void setFocus(Focus focus);

    ShownRun& m_shown;
    std::filesystem::path m_database;
    /// 0 for the newest.
    std::int64_t m_wanted = 0;
    std::int64_t m_wantedBaseline = 0;
    std::vector<Profile> m_stored;
    std::shared_ptr<const ProfileStudy> m_study;
    Focus m_focus;
    BackgroundJob m_loading;
};

}  // namespace hone
