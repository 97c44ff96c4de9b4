#include "app/cli/options/options.h"

namespace hone::cli {

void addTraceCommand(CommandLine& /*line*/) {}

}  // namespace hone::cli
