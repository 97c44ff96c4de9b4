#include "app/cli/options/options.h"

namespace hone::cli {

void addCompareCommand(CommandLine& /*line*/) {}

}  // namespace hone::cli
