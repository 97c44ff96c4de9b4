#include "app/gui/profile_job.h"

#include <fmt/core.h>

#include "core/profile/profile_store.h"
#include "core/store/store.h"

namespace hone {
namespace {

bool isAsItRan(const Kernel& kernel, const Dataset& results) {
    const std::vector<SourceFile> then = Store(results.database).files(results.table.run());
    const auto wasThere = [&](const std::string& content) {
        return std::ranges::count(then, content, &SourceFile::content) > 0;
    };
    return wasThere(kernel.projectText) &&
           std::ranges::all_of(kernel.program.source->files, wasThere, &SourceFile::content);
}

}  // namespace

ProfileJob::ProfileJob(RepeatedResult request, bool allowClockChanges)
    : ExplainingJob({request.device}),
      m_request(std::move(request)),
      m_allowClockChanges(allowClockChanges),
      m_loading([this](const QString& message) { fail(message); }) {
    m_loading.start([wanted = m_request] { return wanted.kernel(); },
                    [this](Kernel kernel) {
                        m_kernel = std::move(kernel);
                        setLoaded();
                    });
}

QString ProfileJob::title() const {
    return tr("Profile of %1").arg(QString::fromStdString(m_request.name()));
}

QueuedJob::Ending ProfileJob::work(Control& control) {
    const ResultTable& table = m_request.results.table;
    const Row row = m_request.row;
    ProfileOptions options{.device = m_request.device, .allowClockChanges = m_allowClockChanges};
    options.stage = [this](const std::string& stage) {
        post([this, stage] {
            m_stage = QString::fromStdString(stage);
            emit changed();
        });
    };
    Profile profile =
        profileKernel(m_kernel, m_request.configurationIn(m_kernel), options, control);
    if (isAsItRan(m_kernel, m_request.results)) {
        profile.result = table.id(row);
    } else {
        profile.notes.push_back(
            fmt::format("The project or its sources had changed since result #{} was measured. "
                        "This profile is of the changed text.",
                        row + 1));
    }
    storeProfile(m_request.results.database, profile);
    noteStored({.database = m_request.results.database, .profile = profile.id});
    return {true, fmt::format("Profiled result #{}. {}", row + 1,
                              profile.findings.empty() ? "" : profile.findings.front().statement)};
}

}  // namespace hone
