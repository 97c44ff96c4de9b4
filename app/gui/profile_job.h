#pragma once

#include "app/gui/explaining_job.h"
#include "app/gui/repeated_result.h"
#include "core/profile/profile_kernel.h"
#include "views/common/background_job.h"

namespace hone {

/// Profiles one result's configuration, with the project as it stands when the job is made.
/// The profile goes into that result's database.
class ProfileJob : public ExplainingJob {
    Q_OBJECT

public:
    ProfileJob(RepeatedResult request, bool allowClockChanges);
    ~ProfileJob() override { stopAndWait(); }

    [[nodiscard]] QString title() const override;
    [[nodiscard]] double progress() const override { return state() == State::Finished ? 1 : 0; }

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override { return title() + "  ·  " + m_stage; }

private:
    RepeatedResult m_request;
    bool m_allowClockChanges;
    Kernel m_kernel;
    QString m_stage = tr("starting");
    BackgroundJob m_loading;
};

}  // namespace hone
