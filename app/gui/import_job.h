#pragma once

#include "app/gui/explaining_job.h"

namespace hone {

/// Whether a file or folder is meant as a trace, by its name and its first bytes.
bool looksLikeTrace(const std::filesystem::path& path);

/// Where traces go while no project is open.
std::filesystem::path ownTraceDatabase();

/// Reads a thread trace or a timeline into a database.
class ImportJob : public ExplainingJob {
    Q_OBJECT

public:
    ImportJob(const std::filesystem::path& trace, std::filesystem::path database);
    ~ImportJob() override { stopAndWait(); }

    [[nodiscard]] QString title() const override;
    [[nodiscard]] double progress() const override {
        return state() == State::Finished ? 1 : m_progress;
    }
    [[nodiscard]] bool usesDevices() const override { return false; }

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override { return title() + "…"; }

private:
    std::filesystem::path m_trace;
    std::filesystem::path m_database;
    double m_progress = 0;
};

}  // namespace hone
