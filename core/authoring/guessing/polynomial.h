#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace hone::guessing {

/// A number times symbols, each to a whole power that may be negative.
struct Term {
    using Powers = std::map<std::string, int>;
    using Values = std::function<double(const std::string&)>;

    Powers powers;
    double factor = 1;

    [[nodiscard]] bool has(const std::string& symbol) const { return powers.contains(symbol); }
    [[nodiscard]] double value(const Values& values) const;
    /// An expression of a project: "2 * n // tile".
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Term&, const Term&) = default;
};

/// Its text, in brackets unless that is one word.
std::string asOperand(const Term& term);
Term operator*(Term left, const Term& right);

/// A sum of terms: what Hone can tell about an integer of a kernel without running it.
class Polynomial {
public:
    /// The symbol for a part that nothing is known about.
    static constexpr const char* unknown = "?";

    Polynomial() = default;
    Polynomial(const Term& term);
    static Polynomial number(double value) { return Term{{}, value}; }
    static Polynomial symbol(const std::string& name) { return Term{{{name, 1}}}; }

    [[nodiscard]] const std::vector<Term>& terms() const { return m_terms; }
    /// Whether a symbol starts with `prefix`.
    [[nodiscard]] bool mentions(std::string_view prefix) const;
    [[nodiscard]] double value(const Term::Values& values) const;
    /// The term of the greatest value; 0 where there is none.
    [[nodiscard]] Term largest(const Term::Values& values) const;
    /// An expression of a project.
    [[nodiscard]] std::string text() const;

    friend Polynomial operator+(Polynomial left, const Polynomial& right);
    friend Polynomial operator-(const Polynomial& left, const Polynomial& right);
    friend Polynomial operator*(const Polynomial& left, const Polynomial& right);
    /// Unknown unless the divisor is one term.
    friend Polynomial operator/(const Polynomial& left, const Polynomial& right);

private:
    std::vector<Term> m_terms;
};

}  // namespace hone::guessing
