#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/guessing/guess.h"
#include "core/base/text.h"

namespace hone::guessing {
namespace {

/// Rewrites arithmetic of the launching function as an expression of a project.
class HostArithmetic {
public:
    HostArithmetic(const Guess& guess, const LaunchSite& site) : m_guess(guess), m_site(site) {}

    /// A number, where it names nothing. Absent where any part is not understood.
    std::optional<std::string> translate(TokenSpan code) {
        const std::string text = choice(code);
        if (m_failed) return std::nullopt;
        try {
            const Expression expression(text);
            return expression.names().empty() ? std::to_string(expression.integer({})) : text;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

private:
    std::string fail() {
        m_failed = true;
        return "";
    }

    std::string choice(TokenSpan code) {
        if (--m_stepsLeft < 0) return fail();
        const std::vector<Tokens> parts = splitTokens(code, "?");
        if (parts.size() != 2) return arithmetic(code);
        const std::vector<Tokens> sides = splitTokens(parts[1], ":");
        if (sides.size() != 2) return fail();
        return fmt::format("{} if {} else {}", arithmetic(sides[0]), arithmetic(parts[0]),
                           arithmetic(sides[1]));
    }

    std::string arithmetic(TokenSpan code) {
        Tokens words;
        for (std::size_t at = 0; at < code.size(); ++at) {
            const std::string& token = code[at];
            if (const auto literal = literalValue(token)) {
                words.push_back(std::to_string(*literal));
            } else if (isAmong(token, "+ - * / % << >> < <= > >= == != ,")) {
                words.push_back(token == "/" ? "//" : token);
            } else if (token == "(" || tokenAt(code, at + 1) == "(") {
                const std::string function = token == "(" ? "" : code[at++];
                words.push_back(call(function, bracketed(code, at)));
                at = closerOf(code, at);
            } else if (token == "std" && tokenAt(code, at + 1) == ":") {
                at += 2;
            } else {
                const std::size_t length = tokenAt(code, at + 1) == "." ? 3 : 1;
                words.push_back(length == 1 ? valueOf(token)
                                            : memberOf(token, tokenAt(code, at + 2)));
                at += length - 1;
            }
        }
        return join(words, " ");
    }

    std::string call(const std::string& function, TokenSpan inside) {
        if (isAmong(function + "()", "() max() min()"))
            return function + "(" + choice(inside) + ")";
        const auto element =
            m_guess.declared.elementOf({.type = {inside.begin(), inside.end()}}, true);
        return function == "sizeof" && element ? std::to_string(element->bytes()) : fail();
    }

    /// The launch's block is the project's.
    std::string threadsAlong(std::size_t axis) {
        return axis < m_guess.axes.size() ? asOperand(m_guess.axes[axis].block) : "1";
    }

    std::string memberOf(const std::string& variable, const std::string& member) {
        if (variable != m_site.blockVariable || !isAmong(member, "x y z")) return fail();
        return threadsAlong(static_cast<std::size_t>(member[0] - 'x'));
    }

    std::string valueOf(const std::string& name) {
        const auto positionIn = [&](const std::vector<Tokens>& list) -> std::size_t {
            return std::ranges::find(list, Tokens{name}) - list.begin();
        };
        if (const std::size_t axis = positionIn(m_site.block); axis < m_site.block.size())
            return threadsAlong(axis);
        const std::vector<Variable>& parameters = m_guess.kernel.templateParameters;
        const std::size_t position = positionIn(m_site.templateArguments);
        const bool isPassed =
            position < std::min(parameters.size(), m_site.templateArguments.size());
        const auto known = m_guess.input.known.find(isPassed ? parameters[position].name : name);
        if (known != m_guess.input.known.end() && m_guess.isNamed(known->second)) {
            const std::string symbol = known->second.text();
            const Quantity* quantity = m_guess.find(symbol);
            const bool isFixed =
                quantity != nullptr && quantity->origin == Quantity::Origin::Source;
            return isFixed ? std::to_string(quantity->value) : symbol;
        }
        for (const TokenSpan code :
             {TokenSpan(m_site.before), TokenSpan(m_guess.declared.globals)}) {
            if (const Tokens value = onlyValueIn(code, name); !value.empty())
                return "(" + choice(value) + ")";
        }
        return fail();
    }

    /// What `name` is set to, where that happens once and it holds a whole number.
    static Tokens onlyValueIn(TokenSpan code, const std::string& name) {
        Tokens value;
        for (std::size_t at = 0; at < code.size(); ++at) {
            if (code[at] != name) continue;
            const bool isUpdated = isAmong(tokenAt(code, at + 1), "+ - * / << >>") &&
                                   isAmong(tokenAt(code, at + 2), "= + -");
            const bool isStepped = at > 1 && isAmong(code[at - 2] + code[at - 1], "++ --");
            if (isUpdated || isStepped || (at > 0 && isAmong(code[at - 1], "& float double")))
                return {};
            if (tokenAt(code, at + 1) != "=") continue;
            if (!value.empty()) return {};
            std::size_t end = at + 2;
            for (; end < code.size() && !isAmong(code[end], "; , }"); ++end) {
                if (code[end] == "(") end = std::min(closerOf(code, end), code.size() - 1);
            }
            value.assign(code.begin() + at + 2, code.begin() + end);
        }
        return value;
    }

    const Guess& m_guess;
    const LaunchSite& m_site;
    bool m_failed = false;
    /// Names may stand for each other.
    int m_stepsLeft = 200;
};

}  // namespace

std::optional<std::string> launchedSharedBytes(const Guess& guess) {
    const auto bytesAt = [&](const LaunchSite& site) {
        return HostArithmetic(guess, site).translate(site.sharedBytes);
    };
    const std::optional<std::string> usual = bytesAt(guess.site);
    if (!usual) return std::nullopt;
    std::string others;
    for (const auto& [condition, site] : guess.switchedSites) {
        const std::optional<std::string> bytes = bytesAt(site);
        if (!bytes) return std::nullopt;
        if (bytes == usual) continue;
        const bool isChoice = bytes->find(" if ") != std::string::npos;
        others += fmt::format("{} if {} else ", isChoice ? "(" + *bytes + ")" : *bytes, condition);
    }
    return others + *usual;
}

}  // namespace hone::guessing
