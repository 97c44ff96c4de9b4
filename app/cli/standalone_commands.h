#pragma once

#include "app/cli/profile_command.h"

namespace hone::cli {

/// Both choose their configuration as `hone profile` does.
struct StandaloneArguments {
    ProfileArguments subject;
    std::string folder;
};

struct SanitizeArguments {
    ProfileArguments subject;
    std::vector<std::string> tools{"memcheck"};
};

int standaloneCommand(const StandaloneArguments& arguments, bool json);
int sanitizeCommand(const SanitizeArguments& arguments, bool json);

}  // namespace hone::cli
