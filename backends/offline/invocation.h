#pragma once

#include <filesystem>

#include "backends/compile/translation_unit.h"
#include "core/base/temporary_folder.h"

namespace hone {

/// One use of an offline compiler, in a temporary folder of its own.
class Invocation {
public:
    explicit Invocation(std::filesystem::path program);

    void write(const std::string& name, std::string_view content) const;
    /// Empty where the compiler left no such file.
    [[nodiscard]] std::string read(const std::string& name) const;
    /// Sets `accepted`, and adds to the log. Throws Error where the compiler is killed.
    /// `launcher` is a command that starts the compiler.
    void run(std::vector<std::string> options, std::initializer_list<const char*> more,
             Compiled& compiled, const std::vector<std::string>& launcher = {}) const;

private:
    std::filesystem::path m_program;
    TemporaryFolder m_folder;
};

/// A variable that holds the address of the unit's name at this position, so that the compiler
/// emits that kernel and shows its link name.
std::string markerName(std::size_t position);

/// The unit's text with its markers. Both compilers hand their options to a shell, so macros move
/// from `options` into the text. Throws InputError for another option that a shell would not leave
/// as it is, or that chooses a compiler.
std::string offlineSource(const TranslationUnit& unit, std::vector<std::string>& options);

}  // namespace hone
