#pragma once

#include <algorithm>

#include "core/compile/build.h"
#include "core/expr/value.h"

/// Kernel Tuner's conventions for macros, which tuning and exported headers must follow alike.
namespace hone {

inline bool isUnrollFactor(const std::string& name) {
    return name.find("loop_unroll_factor") != std::string::npos;
}

/// The first value of a name holds.
inline void addDefine(std::vector<Define>& defines, const std::string& name, const Value& value,
                      std::optional<Language> language) {
    if (std::ranges::count(defines, name, &Define::name) > 0) return;
    const auto* flag = std::get_if<bool>(&value.data);
    defines.push_back(
        {name, flag != nullptr ? (*flag ? "1" : "0") : value.text(),
         isUnrollFactor(name) && (language == Language::Cuda || language == Language::Hip)});
}

}  // namespace hone
