#pragma once

#include "backends/offline/invocation.h"

namespace hone {

Compiled runNvcc(const Invocation& nvcc, const TranslationUnit& unit, const std::string& target);
Compiled runHipcc(const Invocation& hipcc, const TranslationUnit& unit, const std::string& target);

}  // namespace hone
