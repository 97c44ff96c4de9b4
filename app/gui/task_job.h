#pragma once

#include "app/gui/queued_job.h"

namespace hone {

/// A job that is one call of the core, such as a merge or an export.
class TaskJob : public QueuedJob {
    Q_OBJECT

public:
    struct Done {
        /// For the user; its first line stands alone.
        std::string text;
        /// Called on the GUI thread, unless the job was stopped; may be empty.
        std::function<void()> next;
    };
    /// Runs on the job's thread, and fails by throwing.
    using Task = std::function<Done(Control&)>;

    /// With no devices, it waits for no other job.
    TaskJob(QString title, Task task, std::vector<std::string> devices = {});
    ~TaskJob() override { stopAndWait(); }

    [[nodiscard]] QString title() const override { return m_title; }
    [[nodiscard]] double progress() const override { return state() == State::Finished ? 1 : 0; }
    [[nodiscard]] bool hasResults() const override { return false; }
    [[nodiscard]] bool usesDevices() const override { return !devices().empty(); }

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override { return m_title + "…"; }

private:
    QString m_title;
    Task m_task;
    std::function<void()> m_next;
};

/// For Done::text: each note on a line of its own.
std::string withNotes(std::string line, const std::vector<std::string>& notes);

}  // namespace hone
