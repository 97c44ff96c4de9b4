#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace hone {

/// A vendor's shared library. It is never unloaded, since drivers keep threads of their own.
class Library {
public:
    static std::optional<Library> open(const std::string& name);
    /// The loader's reason why the open() just before failed.
    static std::string whyNotOpened();

    /// Null where the library lacks it.
    [[nodiscard]] void* optionalSymbol(const char* name) const;
    /// Throws Error where the library is too old to have it.
    [[nodiscard]] void* symbol(const char* name) const;
    [[nodiscard]] std::filesystem::path path() const;

private:
    explicit Library(void* handle) : m_handle(handle) {}
    void* m_handle;
};

}  // namespace hone

/// Declares a member that points to a function of the member `library`. Headers rename some
/// functions by macro (cuMemAlloc is cuMemAlloc_v2), and the two steps follow that.
#define HONE_FUNCTION(name) HONE_EXPANDED_FUNCTION(name)
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declarator
#define HONE_EXPANDED_FUNCTION(name) \
    decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.symbol(#name))
// NOLINTEND(bugprone-macro-parentheses)

/// A function of `library`, with the type of its declaration.
#define HONE_SYMBOL(library, name) reinterpret_cast<decltype(&(name))>((library).symbol(#name))
