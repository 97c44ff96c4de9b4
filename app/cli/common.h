#pragma once

#include "app/cli/commands.h"
#include "core/project/load.h"
#include "core/schedule/control.h"

namespace hone::cli {

LoadOptions loadOptions(const ProjectArguments& project);
Kernel openKernel(const ProjectArguments& project, bool spaceOnly = false);

/// The sides of NAME=VALUE, as given to `option`.
std::pair<std::string, std::string> splitSetting(const std::string& setting,
                                                 std::string_view option);

/// `preferred` with the settings applied or, if that is not valid, the first valid one with them.
Configuration chooseConfiguration(const Kernel& kernel, const std::vector<std::string>& settings,
                                  std::optional<Configuration> preferred);

/// "5%" or "5", as a fraction.
double parseThreshold(const std::string& text);

/// From now on, Ctrl-C and SIGTERM stop it.
Control& interruptibleControl();

/// The devices that were named, or one empty name for the default. Fails on one named twice.
std::vector<std::string> chooseDevices(const std::vector<std::string>& named);

/// Those of the allocation. It says which nodes it leaves out.
std::vector<std::string> slurmDevices(Language language);

/// Rows of cells in aligned columns, each line indented by two. Control characters become spaces,
/// since a colleague's text must not break the table or speak to the terminal.
std::string formatTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace hone::cli
