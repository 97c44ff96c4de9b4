#include "app/cli/options/options.h"

namespace hone::cli {

void addReportCommands(CommandLine& /*line*/) {}

}  // namespace hone::cli
