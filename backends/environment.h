#pragma once

#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace hone {

/// ", NAME=value" for each variable of the environment whose name starts with one of `starts`.
/// Within the name of a compiler or a driver, it keeps what was made under other settings from
/// being reused.
inline std::string describeEnvironment(std::initializer_list<std::string_view> starts) {
    std::set<std::string_view> found;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view setting = *entry;
        if (std::ranges::any_of(starts, [&](auto start) { return setting.starts_with(start); }))
            found.insert(setting);
    }
    std::string text;
    for (const std::string_view setting : found) (text += ", ") += setting;
    return text;
}

}  // namespace hone
