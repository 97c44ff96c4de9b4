#include "app/cli/options/options.h"

namespace hone::cli {

void addSharingCommands(CommandLine& /*line*/) {}

}  // namespace hone::cli
