#include "app/cli/standalone_commands.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/profile_subject.h"
#include "core/exchange/json_values.h"
#include "core/standalone/sanitizer.h"
#include "core/standalone/standalone.h"

namespace hone::cli {
namespace {

ProfileSubject announcedSubject(Kernel& kernel, const ProfileArguments& arguments) {
    ProfileSubject subject =
        chooseSubject(kernel, arguments,
                      arguments.database.empty() ? defaultDatabase(kernel.projectPath).string()
                                                 : arguments.database);
    fmt::print(stderr, "{}, {}: {}\n", kernel.name, subject.origin,
               describe(kernel.parameters, subject.configuration));
    return subject;
}

}  // namespace

int standaloneCommand(const StandaloneArguments& arguments, bool json) {
    Kernel kernel = openKernel(arguments.subject.project);
    const ProfileSubject subject = announcedSubject(kernel, arguments.subject);
    const Standalone standalone = writeStandalone(kernel, subject.configuration, subject.device,
                                                  arguments.folder, interruptibleControl());
    const Json value{{"folder", standalone.folder},
                     {"parameters", toJson(kernel.parameters, subject.configuration)},
                     {"build", standalone.build}};
    fmt::print("{}\n", json ? jsonText(value)
                            : fmt::format("In {}, run: make && ./program", arguments.folder));
    return 0;
}

int sanitizeCommand(const SanitizeArguments& arguments, bool json) {
    Kernel kernel = openKernel(arguments.subject.project);
    const ProfileSubject subject = announcedSubject(kernel, arguments.subject);
    Json all = Json::array();
    int status = 0;
    for (const auto& [tool, clean, report] : sanitize(kernel, subject.configuration, subject.device,
                                                      arguments.tools, interruptibleControl())) {
        all.push_back({{"tool", tool}, {"clean", clean}, {"report", report}});
        if (!json) fmt::print("{}: {}", tool, clean ? "clean\n" : "failed\n" + report);
        if (!clean) status = exitFailed;
    }
    if (json) fmt::print("{}\n", jsonText(all));
    return status;
}

}  // namespace hone::cli
