#pragma once

#include <span>

#include "core/project/language.h"

namespace hone {

struct MemoryHeader {
    /// As an #include spells it.
    const char* name;
    const char* text;
};

/// For HIP source, stand-ins for HIP's headers in terms of CUDA's; for other languages, none.
std::span<const MemoryHeader> headersOnCuda(Language language);

/// Stand-ins for the headers whose content HIPRTC has built in.
std::span<const MemoryHeader> headersOnHiprtc();

}  // namespace hone
