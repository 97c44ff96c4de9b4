#pragma once

#include "backends/compile/translation_unit.h"

namespace hone::hip {

/// Sets the kernels and symbols from the image, and the assembly if the unit wants it.
void readCodeObject(Compiled& compiled, const TranslationUnit& unit);

}  // namespace hone::hip
