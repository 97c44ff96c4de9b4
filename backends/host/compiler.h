#pragma once

#include "core/compile/build.h"

namespace hone {

/// Changes with the processor, and with any compiler that host code may get. It starts no process.
std::string hostCompilerName();

namespace host {

std::unique_ptr<Compiler> makeCompiler();

}  // namespace host
}  // namespace hone
