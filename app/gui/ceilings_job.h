#pragma once

#include "app/gui/queued_job.h"

namespace hone {

/// Measures a device's ceilings, and keeps them for knownCeilings().
class CeilingsJob : public QueuedJob {
    Q_OBJECT

public:
    explicit CeilingsJob(const std::string& device);
    ~CeilingsJob() override { stopAndWait(); }

    [[nodiscard]] QString title() const override { return tr("Ceilings"); }
    [[nodiscard]] double progress() const override { return state() == State::Finished ? 1 : 0; }
    [[nodiscard]] bool hasResults() const override { return false; }

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override;
};

}  // namespace hone
