#include <algorithm>
#include <utility>

#include "core/authoring/guessing/macros.h"
#include "core/authoring/guessing/name_hints.h"
#include "core/base/text.h"
#include "core/compile/condition.h"

namespace hone::guessing {
namespace {

class Expander {
public:
    Expander(const std::map<std::string, std::int64_t>& kept, bool isCuda) : m_kept(kept) {
        if (isCuda) {
            m_macros = {{"__CUDACC__", {{"1"}}},
                        {"__CUDACC_RTC__", {{"1"}}},
                        {"__CUDA_ARCH__", {{"800"}}},
                        {"__cplusplus", {{"201703"}}}};
            for (const std::string name : {"ThreadIdx", "BlockIdx", "BlockDim", "GridDim"}) {
                for (const char* axis : {"x", "y", "z"})
                    m_macros["hip" + name + "_" + axis] = {
                        {lowerCase(name.substr(0, 1)) + name.substr(1), ".", axis}};
            }
        } else {
            m_macros = {{"__OPENCL_VERSION__", {{"120"}}}, {"cl_khr_fp64", {{"1"}}}};
        }
    }

    Tokens run(const std::vector<Tokens>& lines) {
        Tokens code;
        // A macro's arguments may span lines, so code is gathered up to the next directive.
        Tokens pending;
        for (const Tokens& line : lines) {
            if (line[0] == "#") {
                expand(std::exchange(pending, {}), code);
                obey(line);
            } else if (active()) {
                pending.insert(pending.end(), line.begin(), line.end());
            }
        }
        expand(pending, code);
        return code;
    }

private:
    struct Definition {
        Tokens body;
        std::optional<std::vector<Tokens>> parameters;
    };
    enum class Branch : std::uint8_t { Taken, Waiting, Done };

    [[nodiscard]] bool active() const {
        return std::ranges::all_of(m_branches, [](Branch each) { return each == Branch::Taken; });
    }

    [[nodiscard]] bool isDefined(const std::string& name) const {
        return m_macros.contains(name) || m_kept.contains(name);
    }

    void obey(const Tokens& line) {
        const std::string_view directive = directiveOf(line);
        const std::string& name = tokenAt(line, 2);
        if (directive.starts_with("if")) {
            const bool taken =
                directive == "if" ? holds(line) : isDefined(name) == (directive == "ifdef");
            m_branches.push_back(taken ? Branch::Taken : Branch::Waiting);
        } else if (isAmong(directive, "elif else") && !m_branches.empty()) {
            Branch& branch = m_branches.back();
            if (branch != Branch::Waiting) {
                branch = Branch::Done;
            } else if (directive == "else" || holds(line)) {
                branch = Branch::Taken;
            }
        } else if (directive == "endif" && !m_branches.empty()) {
            m_branches.pop_back();
        } else if (directive == "undef" && active()) {
            m_macros.erase(name);
        } else if (directive == "define" && active() && line.size() > 2) {
            define(line);
        }
    }

    void define(const Tokens& line) {
        // Sources shared between CUDA and OpenCL define these, and they say more as they are.
        if (m_kept.contains(line[2]) || isAmong(line[2], "threadIdx blockIdx blockDim gridDim")) {
            return;
        }
        Definition definition;
        std::size_t first = 3;
        if (line.size() > 3 && line[3].empty()) {
            definition.parameters = splitTokens(bracketed(line, 4), ",");
            first = std::min(closerOf(line, 4) + 1, line.size());
        }
        definition.body.assign(line.begin() + first, line.end());
        m_macros[line[2]] = std::move(definition);
    }

    bool holds(const Tokens& line) {
        Tokens asked;
        for (std::size_t at = 2; at < line.size(); ++at) {
            if (line[at] != "defined") {
                asked.push_back(line[at]);
                continue;
            }
            const bool parenthesised = tokenAt(line, at + 1) == "(";
            asked.emplace_back(isDefined(tokenAt(line, at + (parenthesised ? 2 : 1))) ? "1" : "0");
            at += parenthesised ? 3 : 1;
        }
        Tokens condition;
        expand(asked, condition);
        for (std::string& token : condition) {
            if (isAmong(token, "and or not"))
                token = token == "and" ? "&&" : token == "or" ? "||" : "!";
            if (!isNameToken(token)) continue;
            token = std::to_string(m_kept.contains(token) ? m_kept.at(token) : 0);
        }
        return evaluateCondition(condition, {}).value_or(false);
    }

    static Tokens substitute(const Definition& macro, const std::vector<Tokens>& arguments) {
        const std::vector<Tokens> names = macro.parameters.value_or(std::vector<Tokens>());
        Tokens result;
        bool pastes = false;
        for (const std::string& token : macro.body) {
            if (token == "##") {
                pastes = !result.empty();
                continue;
            }
            const std::size_t at = std::ranges::find(names, Tokens{token}) - names.begin();
            const bool given = at < std::min(names.size(), arguments.size());
            for (const std::string& piece :
                 given ? TokenSpan(arguments[at]) : TokenSpan(&token, 1)) {
                (std::exchange(pastes, false) ? result.back() : result.emplace_back()) += piece;
            }
        }
        return result;
    }

    void expand(TokenSpan tokens, Tokens& into) {
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const auto macro = m_macros.find(tokens[at]);
            if (macro == m_macros.end() || m_open.contains(macro->first) ||
                (macro->second.parameters && tokenAt(tokens, at + 1) != "(")) {
                into.push_back(tokens[at]);
                continue;
            }
            std::vector<Tokens> arguments;
            if (macro->second.parameters) {
                for (const Tokens& argument : splitTokens(bracketed(tokens, at + 1), ",")) {
                    expand(argument, arguments.emplace_back());
                }
                at = closerOf(tokens, at + 1);
            }
            Tokens body = substitute(macro->second, arguments);
            // It may end in the name of a macro whose arguments come after it.
            if (!body.empty() && m_macros.contains(body.back()) && tokenAt(tokens, at + 1) == "(") {
                const std::size_t closer = std::min(closerOf(tokens, at + 1), tokens.size() - 1);
                while (at < closer) body.push_back(tokens[++at]);
            }
            m_open.insert(macro->first);
            expand(body, into);
            m_open.erase(macro->first);
        }
    }

    const std::map<std::string, std::int64_t>& m_kept;
    std::map<std::string, Definition> m_macros;
    std::vector<Branch> m_branches;
    /// Those being expanded, which don't expand again.
    std::set<std::string> m_open;
};

}  // namespace

Tokens preprocessKeeping(const std::vector<Tokens>& lines,
                         const std::map<std::string, std::int64_t>& kept, bool isCuda) {
    return Expander(kept, isCuda).run(lines);
}

}  // namespace hone::guessing
