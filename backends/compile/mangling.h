#pragma once

#include "core/compile/build.h"

namespace hone {

/// `name` itself where it isn't a mangled name.
std::string demangled(const std::string& name);

/// The parameters in a mangled name of a function, or of a template over a function's type.
std::optional<std::vector<SignatureEntry>> signatureOf(const std::string& mangled);

}  // namespace hone
