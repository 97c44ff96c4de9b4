#pragma once

#include "core/compile/build.h"
#include "core/project/project.h"

namespace hone {

/// How the arguments differ from the compiled function's parameters, if they do.
std::optional<InputError> signatureMismatch(const Program& program,
                                            std::span<const Argument> arguments,
                                            const Binary& binary);

}  // namespace hone
