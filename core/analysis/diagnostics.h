#pragma once

#include <vector>

#include "core/base/error.h"

namespace hone {

/// What a compiler says about one line.
struct Diagnostic {
    Location location;
    bool isError = true;
    std::string message;
};

/// The errors and warnings of a log that name a line, as NVRTC, Clang, GCC or PoCL spell them.
std::vector<Diagnostic> diagnosticsOf(std::string_view log);

}  // namespace hone
