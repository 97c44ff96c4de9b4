#pragma once

#include "core/compile/build.h"

namespace hone::host {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// The command that starts a compiler. Throws Error, saying how to get it, where it is missing.
Words compilerCommand(Language language, Toolchain toolchain = Toolchain::Default);

/// Changes when any compiler that compilerCommand() may give is replaced, or a GPU that it would
/// compile for. It starts no process.
std::string installedCompilers();

/// Hone's defaults and then the user's options, to compile or link a shared library. They belong
/// after the input files, since they may name libraries.
Words flagsFor(const Build& build);

}  // namespace hone::host
