#pragma once

#include "core/project/project.h"
#include "core/schedule/control.h"

namespace hone {

/// The command gave no source. what() is one line, then what it printed as errors.
class GeneratorFailed : public Error {
    using Error::Error;
};

/// Runs a program's generator for one configuration, in the project's folder, and puts the user's
/// headers into what it prints. Throws InputError where it cannot start, and Stopped.
std::string generateSource(const Kernel& kernel, const Program& program,
                           const std::vector<std::string>& words, const Control& control);

}  // namespace hone
