#pragma once

#include <set>

#include "core/compile/build.h"
#include "core/compile/tokens.h"

namespace hone {

/// A source as the preprocessor sees it: directives, and the names in the code between them.
class Outline {
public:
    explicit Outline(std::string_view source);

    /// Equal for two sets of defines only where they provably give the same code: the same lines
    /// survive the conditionals, and the defines those lines mention are the same.
    /// `context` is further text that may mention defines: the entry and the options.
    [[nodiscard]] Hash codeIdentity(std::span<const Define> defines,
                                    std::string_view context) const;

    /// Fails, with a suggestion, where the source certainly doesn't have this name.
    void requireName(const std::string& name, std::string_view role, const Location& namedAt) const;
    /// It has an `#include MACRO`, so there is no telling which file it reads.
    [[nodiscard]] bool computesInclude() const { return m_computesInclude; }
    [[nodiscard]] const Hash& sourceHash() const { return m_sourceHash; }
    /// The macros that it defines or undefines.
    [[nodiscard]] const std::set<std::string>& macros() const { return m_macros; }
    /// Its #include lines, where they mean the same at the very top of a program.
    [[nodiscard]] const std::optional<std::string>& movableIncludes() const { return m_includes; }

private:
    /// A directive's tokens, or the distinct names in a run of code.
    std::vector<Tokens> m_pieces;
    Hash m_sourceHash;
    std::set<std::string> m_names;
    std::set<std::string> m_macros;
    std::optional<std::string> m_includes{std::in_place};
    /// In lower case, as its names ignore case.
    std::optional<std::string> m_fortranText;
    /// It can make names that it doesn't spell.
    bool m_pastes = false;
    bool m_computesInclude = false;
    /// It includes a header that we cannot see, or has text that the tokenizer can misread.
    bool m_opaque = false;
};

}  // namespace hone
