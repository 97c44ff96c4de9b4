#pragma once

#include "backends/compile/elf_file.h"

namespace hone::hip {

/// The instructions of each function, or a comment that says why there are none. `isa` is such as
/// "amdgcn-amd-amdhsa--gfx942".
std::string disassemble(const ElfFile& codeObject, const std::string& isa);

}  // namespace hone::hip
