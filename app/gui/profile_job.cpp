#include "app/gui/profile_job.h"

#include <fmt/core.h>

#include "core/profile/profile_store.h"
#include "core/space/configuration_map.h"
#include "core/space/space.h"
#include "core/store/store.h"

namespace hone {
namespace {

/// With the constants of the result's run, such as its size in a sweep.
Kernel kernelToProfile(const ProfileRequest& request) {
    const Run& run = request.results.table.run();
    LoadOptions options = request.load;
    options.kernel = run.kernel;
    options.constants = run.replacedConstants;
    return loadKernel(request.project, options);
}

bool isAsItRan(const Kernel& kernel, const Dataset& results) {
    const std::vector<SourceFile> then = Store(results.database).files(results.table.run());
    const auto wasThere = [&](const std::string& content) {
        return std::ranges::count(then, content, &SourceFile::content) > 0;
    };
    return wasThere(kernel.projectText) &&
           std::ranges::all_of(kernel.program.source->files, wasThere, &SourceFile::content);
}

}  // namespace

ProfileJob::ProfileJob(ProfileRequest request)
    : ExplainingJob({request.options.device}),
      m_request(std::move(request)),
      m_loading([this](const QString& message) { fail(message); }) {
    m_loading.start([wanted = m_request] { return kernelToProfile(wanted); },
                    [this](Kernel kernel) {
                        m_kernel = std::move(kernel);
                        setLoaded();
                    });
}

QString ProfileJob::title() const {
    return tr("Profile of %1 #%2")
        .arg(QString::fromStdString(m_request.results.table.run().kernel),
             QString::number(m_request.row + 1));
}

QueuedJob::Ending ProfileJob::work(Control& control) {
    const ResultTable& table = m_request.results.table;
    const Row row = m_request.row;
    const std::optional<Configuration> configuration =
        ConfigurationMap(table.run().parameters, m_kernel.parameters)(table.configuration(row));
    if (!configuration || !Space(m_kernel.parameters, m_kernel.constraints, m_kernel.constants)
                               .contains(*configuration)) {
        return {false,
                fmt::format("The project no longer has the configuration of result #{}.", row + 1)};
    }
    ProfileOptions options = m_request.options;
    options.stage = [this](const std::string& stage) {
        post([this, stage] {
            m_stage = QString::fromStdString(stage);
            emit changed();
        });
    };
    Profile profile = profileKernel(m_kernel, *configuration, options, control);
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
