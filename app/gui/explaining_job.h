#pragma once

#include <filesystem>

#include "app/gui/queued_job.h"

namespace hone {

/// A job that ends by storing one profile or one timeline.
class ExplainingJob : public QueuedJob {
    Q_OBJECT

public:
    /// By their ids in the database; 0 for none.
    struct Stored {
        std::filesystem::path database;
        std::int64_t profile = 0;
        std::int64_t timeline = 0;
    };

    [[nodiscard]] const Stored& stored() const { return m_stored; }
    [[nodiscard]] bool hasResults() const override {
        return m_stored.profile != 0 || m_stored.timeline != 0;
    }

protected:
    using QueuedJob::QueuedJob;

    /// From the job's thread.
    void noteStored(Stored stored);

private:
    Stored m_stored;
};

}  // namespace hone
