#include "app/cli/options/options.h"

namespace hone::cli {

void addProfileCommand(CommandLine& /*line*/) {}

}  // namespace hone::cli
