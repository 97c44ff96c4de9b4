#include "core/compile/outline.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/compile/condition.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

enum class Reach : std::uint8_t { No, Maybe, Yes };

/// Follows conditionals through a source, and tells which pieces the compiler may see.
class Preprocessor {
public:
    explicit Preprocessor(std::span<const Define> defines) {
        for (const Define& define : defines) {
            if (define.constant) continue;
            std::vector<Tokens> lines = tokenizeLines(define.value);
            m_macros[define.name] = lines.empty() ? Tokens() : std::move(lines.front());
        }
    }

    /// Whether the piece can affect the code. A condition that is decided here cannot.
    bool matters(const Tokens& piece) {
        const std::string_view directive = directiveOf(piece);
        if (directive.starts_with("if")) m_chains.push_back({reach(), Reach::No, Reach::No});
        if (directive.starts_with("if") || directive.starts_with("el")) return enterBranch(piece);
        if (directive == "endif" && !m_chains.empty()) {
            m_chains.pop_back();
            return false;
        }
        if (reach() == Reach::No) return false;
        if ((directive == "define" || directive == "undef") && piece.size() > 2) redefine(piece);
        return true;
    }

private:
    struct Chain {
        Reach outside;
        Reach current;
        /// Whether an earlier branch was taken.
        Reach taken;
    };

    [[nodiscard]] Reach reach() const {
        return m_chains.empty() ? Reach::Yes
                                : std::min(m_chains.back().outside, m_chains.back().current);
    }

    [[nodiscard]] std::optional<bool> truthOf(const Tokens& line) const {
        if (line[1] == "else") return true;
        Tokens condition(line.begin() + 2, line.end());
        if (line[1].ends_with("def")) condition.insert(condition.begin(), "defined");
        if (line[1].ends_with("ndef")) condition.insert(condition.begin(), "!");
        return evaluateCondition(condition, m_macros);
    }

    bool enterBranch(const Tokens& line) {
        if (m_chains.empty()) return true;
        Chain& chain = m_chains.back();
        chain.current = Reach::No;
        if (chain.outside == Reach::No || chain.taken == Reach::Yes) return false;
        const std::optional<bool> truth = truthOf(line);
        const Reach own = !truth ? Reach::Maybe : *truth ? Reach::Yes : Reach::No;
        chain.current = chain.taken == Reach::Maybe ? std::min(own, Reach::Maybe) : own;
        chain.taken = std::max(chain.taken, own);
        return !truth;
    }

    void redefine(const Tokens& line) {
        if (reach() == Reach::Maybe) {
            m_macros.erase(line[2]);
        } else if (line[1] == "undef") {
            m_macros[line[2]] = std::nullopt;
        } else {
            m_macros[line[2]] = Tokens(line.begin() + 3, line.end());
        }
    }

    KnownMacros m_macros;
    std::vector<Chain> m_chains;
};

}  // namespace

Outline::Outline(std::string_view source)
    : m_sourceHash(hashBytes(source)),
      m_opaque(source.find("R\"") != std::string_view::npos ||
               source.find("pop_macro") != std::string_view::npos ||
               source.find("_Pragma") != std::string_view::npos) {
    std::set<std::string> run;
    const auto endRun = [&] {
        if (!run.empty()) m_pieces.emplace_back(run.begin(), run.end());
        run.clear();
    };
    int depth = 0;
    for (Tokens& line : tokenizeLines(source)) {
        const std::string directive(directiveOf(line));
        for (const std::string& token : line) {
            if (isNameToken(token)) m_names.insert(token);
            if (directive.empty()) run.insert(isNameToken(token) ? token : "");
            m_pastes |= token == "##";
        }
        if (directive.empty()) continue;
        endRun();
        depth += directive.starts_with("if") ? 1 : directive == "endif" ? -1 : 0;
        if ((directive == "define" || directive == "undef") && line.size() > 2) {
            m_macros.insert(line[2]);
        }
        if (directive.starts_with("include") || directive == "import") {
            m_opaque = true;
            m_computesInclude |= line.size() > 2 && isNameToken(line[2]);
            if (depth > 0 || !m_macros.empty()) m_includes.reset();
            if (m_includes) *m_includes += join(line, "") + "\n";
        }
        m_pieces.push_back(std::move(line));
    }
    endRun();
    if (languageOf(mainFileOf(source)) != Language::Fortran) return;
    // Its // is no comment, and its strings have no escapes.
    m_opaque = true;
    m_fortranText = lowerCase(source);
}

void Outline::requireName(const std::string& name, std::string_view role,
                          const Location& namedAt) const {
    if (m_pastes || m_names.contains(name)) return;
    if (m_fortranText && m_fortranText->find(lowerCase(name)) != std::string::npos) return;
    const std::vector<std::string> names(m_names.begin(), m_names.end());
    throw InputError(namedAt, fmt::format("the source has no {} named '{}'{}", role, name,
                                          suggestion(name, names)));
}

Hash Outline::codeIdentity(std::span<const Define> defines, std::string_view context) const {
    std::string identity = m_sourceHash.hex();
    std::set<std::string_view> used;
    Preprocessor preprocessor(defines);
    for (const Tokens& piece : m_pieces) {
        if (m_opaque) break;
        const bool matters = preprocessor.matters(piece);
        identity += matters ? '1' : '0';
        if (matters) used.insert(piece.begin(), piece.end());
    }
    // A define's value, such as a type or a formula, may name another define.
    std::string indirect(context);
    for (const Define& define : defines) indirect += " " + define.value;
    const bool pastes = m_pastes || indirect.find("##") != std::string::npos;
    for (const Define& define : defines) {
        if (m_opaque || pastes || used.contains(define.name) ||
            indirect.find(define.name) != std::string::npos) {
            identity += "\n" + define.name + " " + define.value;
        }
    }
    return hashBytes(identity);
}

}  // namespace hone
