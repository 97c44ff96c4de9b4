#pragma once

#include <string>

namespace hone::cli {

struct ExamplesArguments {
    /// Empty: only list them.
    std::string name;
    std::string folder;
};

int examplesCommand(const ExamplesArguments& arguments, bool json);

}  // namespace hone::cli
