#pragma once

#include "backends/compile/translation_unit.h"

namespace hone::cuda {

/// Sets the kernels and symbols from the image and from the lines of `ptxas -v`, which it takes out
/// of the log.
void readCubin(Compiled& compiled);

}  // namespace hone::cuda
