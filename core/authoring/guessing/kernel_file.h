#pragma once

#include "core/authoring/guessing/guess.h"
#include "core/project/load.h"

namespace hone::guessing {

/// A source file with its headers, read as far as that is the same for all its kernels.
class KernelFile {
public:
    /// Throws InputError unless it has a GPU kernel.
    KernelFile(const std::filesystem::path& file, const LoadOptions& options);

    /// In the file's order.
    [[nodiscard]] const std::vector<std::string>& kernels() const { return m_kernels; }
    /// Where headers were found that are not beside it, relative to its folder.
    [[nodiscard]] const std::vector<std::filesystem::path>& includeFolders() const {
        return m_includeFolders;
    }

    /// A guess that has read the kernel's signature. Adds to `fixedMacros` those that could be
    /// tuned if they were guarded. Throws InputError.
    [[nodiscard]] Guess startGuess(const std::string& kernel, const std::string& suffix,
                                   std::vector<std::string>& fixedMacros) const;

private:
    using Values = std::map<std::string, std::int64_t>;

    [[nodiscard]] bool hasHostCode() const { return guessing::hasHostCode(m_start.declared); }
    void declare();
    void chooseTypeSwitch(const std::vector<Macro>& tested);
    void dropFalseMacros();
    [[nodiscard]] bool steersOnlyOthers(const Guess& guess, const Quantity& macro) const;
    void findSwitchedSites(Guess& guess) const;

    std::vector<std::filesystem::path> m_includeFolders;
    std::vector<Tokens> m_lines;
    std::vector<Macro> m_macros;
    /// Of the macros, by default.
    Values m_values;
    Guess m_start;
    std::vector<std::string> m_kernels;
};

}  // namespace hone::guessing
