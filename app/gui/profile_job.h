#pragma once

#include "app/gui/explaining_job.h"
#include "core/analysis/dataset.h"
#include "core/profile/profile_kernel.h"
#include "core/project/load.h"
#include "views/common/background_job.h"

namespace hone {

struct ProfileRequest {
    std::filesystem::path project;
    LoadOptions load;
    /// The result whose configuration is profiled. The profile goes into its database.
    Dataset results;
    Row row = 0;
    ProfileOptions options;
};

/// Profiles one result's configuration, with the project as it stands when the job is made.
class ProfileJob : public ExplainingJob {
    Q_OBJECT

public:
    explicit ProfileJob(ProfileRequest request);
    ~ProfileJob() override { stopAndWait(); }

    [[nodiscard]] QString title() const override;
    [[nodiscard]] double progress() const override { return state() == State::Finished ? 1 : 0; }

protected:
    Ending work(Control& control) override;
    [[nodiscard]] QString activity() const override { return title() + "  ·  " + m_stage; }

private:
    ProfileRequest m_request;
    Kernel m_kernel;
    QString m_stage = tr("starting");
    BackgroundJob m_loading;
};

}  // namespace hone
