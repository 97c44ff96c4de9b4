#pragma once

#include <cfenv>
#include <memory>
#include <string_view>

#include "core/base/descriptor.h"

namespace hone::host {

/// Puts this thread's rounding and denormal modes back at the end of the scope.
class FloatModeKeeper {
public:
    FloatModeKeeper() { std::fegetenv(&m_mode); }
    ~FloatModeKeeper() { std::fesetenv(&m_mode); }
    FloatModeKeeper(const FloatModeKeeper&) = delete;
    FloatModeKeeper& operator=(const FloatModeKeeper&) = delete;

private:
    std::fenv_t m_mode{};
};

/// A user's shared library, loaded from memory. The libraries that it needs stay loaded for good,
/// since they may have threads.
class Module {
public:
    /// Throws LaunchRefused.
    explicit Module(std::string_view image);

    /// Also from the libraries that it needs; null if there is none.
    template <class Pointer>
    [[nodiscard]] Pointer find(const char* name) const {
        return reinterpret_cast<Pointer>(address(name));
    }

private:
    [[nodiscard]] void* address(const char* name) const;

    Descriptor m_file;
    std::unique_ptr<void, int (*)(void*)> m_handle;
};

}  // namespace hone::host
