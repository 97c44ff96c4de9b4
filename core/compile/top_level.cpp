#include "core/compile/top_level.h"

#include <algorithm>
#include <utility>

namespace hone {
namespace {

/// A word that may stand where a declared name does.
bool isDecoration(std::string_view word) {
    return isAmong(word,
                   "const throw noexcept template alignas decltype __align__ __attribute__ "
                   "__launch_bounds__ enum struct union");
}

class TopLevelReader {
public:
    explicit TopLevelReader(TopLevel& source) : m_source(source) {}

    bool run() {
        for (; m_line < m_source.tokens.size(); ++m_line) {
            const Tokens& line = m_source.tokens[m_line];
            if (!m_source.lines[m_line].directive.empty()) {
                if (!readDirective(line)) return false;
                continue;
            }
            for (const std::string& token : line) {
                if (token.starts_with('"') && m_previous.ends_with('R')) return false;
                read(token);
                m_previous = token;
            }
        }
        if (m_mayEnd) finish();
        return m_depth == 0 && m_open.head.empty();
    }

private:
    bool readDirective(const Tokens& line) {
        const std::string_view directive = directiveOf(line);
        if (directive == "define" && line.size() > 2) m_macros.insert(line[2]);
        const bool opens = directive.starts_with("if");
        if (!opens && !directive.starts_with("el") && directive != "endif") return true;
        m_open.isUnclear |= m_depth == 0 && !m_open.head.empty() && !m_mayEnd;
        if (opens) m_branchDepths.push_back(m_depth);
        if (m_branchDepths.empty() || m_branchDepths.back() != m_depth) return false;
        if (directive == "endif") m_branchDepths.pop_back();
        return true;
    }

    void read(const std::string& token) {
        // A constructor's initializers may end in braces too.
        if (std::exchange(m_mayEnd, false) && !isAmong(token, ", { ;")) finish();
        if (m_open.head.empty()) m_open.firstLine = m_line;
        m_open.lastLine = m_line;
        if (m_depth == 0 && (token == "}" || (token == "{" && opensScope()))) {
            // The braces of a namespace stay, whatever becomes of its content.
            m_open.isUnclear = true;
            return finish();
        }
        m_open.mentions.insert(token);
        m_open.usesStd |= token == "std" && m_previous != ":";
        if (isAmong(token, ") ] }")) {
            m_mayEnd = --m_depth == 0 && token == "}" && m_open.isFunction;
            return;
        }
        if (m_depth == 0) readHead(token);
        if (m_depth == 1 && m_isEnum && isNameToken(token)) m_open.names.insert(token);
        if (isAmong(token, "( [ {")) ++m_depth;
        if (m_depth == 0 && token == ";") finish();
    }

    [[nodiscard]] bool opensScope() const {
        const Tokens& head = m_open.head;
        return std::ranges::count(head, "namespace") > 0 ||
               (head.size() == 2 && head[0] == "extern");
    }

    void readHead(const std::string& token) {
        Tokens& head = m_open.head;
        const std::string before = head.empty() ? "" : head.back();
        const bool isQualified = head.size() > 1 && head[head.size() - 2] == ":";
        const bool isOperator = std::ranges::count(head, "operator") > 0;
        head.push_back(token);
        m_isEnum |= token == "enum";
        if (m_inValue) {
            m_inValue = token != ",";
            return;
        }
        if (m_angles == 0 && isAmong(token, "( = ; , [ { < :") && isNameToken(before) &&
            !isDecoration(before)) {
            // The definition of a member brings no new name.
            if (token != "(" || !isQualified) m_open.names.insert(before);
            m_open.isFunction |= token == "(";
            m_open.isUnclear |= m_macros.contains(before);
        }
        m_open.isFunction |= isOperator;
        m_inValue = before == "-" && token == ">";  // a trailing return type
        if (isOperator || m_inValue) return;
        m_angles += token == "<" ? 1 : token == ">" ? -1 : token == ">>" ? -2 : 0;
        m_inValue = m_angles == 0 && token == "=";
    }

    void finish() {
        m_open.isUnclear |= m_angles != 0;
        std::vector<Declaration>& all = m_source.declarations;
        if (!all.empty() && all.back().lastLine == m_open.firstLine)
            all.back().isUnclear = m_open.isUnclear = true;
        all.push_back(std::exchange(m_open, {}));
        m_angles = 0;
        m_inValue = m_isEnum = false;
    }

    TopLevel& m_source;
    std::size_t m_line = 0;
    std::string m_previous;
    /// Defined so far.
    std::set<std::string> m_macros;
    /// Of brackets: now, and at each open #if.
    int m_depth = 0;
    std::vector<int> m_branchDepths;
    Declaration m_open;
    int m_angles = 0;
    bool m_inValue = false;
    bool m_isEnum = false;
    /// The last token closed what looks like a function's body.
    bool m_mayEnd = false;
};

}  // namespace

std::optional<TopLevel> readTopLevel(std::string_view source) {
    TopLevel top;
    try {
        top.lines = splitSourceLines(source, "");
    } catch (const InputError&) {  // too many lines, or a comment that is never closed
        return std::nullopt;
    }
    for (const SourceLine& line : top.lines) {
        std::vector<Tokens> tokens = line.blank ? std::vector<Tokens>() : tokenizeLines(line.text);
        top.tokens.push_back(tokens.empty() ? Tokens() : std::move(tokens.front()));
        if (tokens.size() > 1 || directiveOf(top.tokens.back()) != line.directive)
            return std::nullopt;
    }
    if (!TopLevelReader(top).run()) return std::nullopt;
    return top;
}

}  // namespace hone
