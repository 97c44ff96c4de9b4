#include "core/authoring/guessing/polynomial.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace hone::guessing {

double Term::value(const Values& values) const {
    double product = factor;
    for (const auto& [symbol, power] : powers) product *= std::pow(values(symbol), power);
    return product;
}

std::string Term::text() const {
    std::vector<std::string> factors;
    std::string divisors;
    if (factor > 1) factors.push_back(fmt::format("{:.0f}", factor));
    for (const auto& [symbol, power] : powers) {
        factors.insert(factors.end(), std::max(power, 0), symbol);
        for (int count = power; count < 0; ++count) divisors += " // " + symbol;
    }
    if (factor > 0 && factor < 1) divisors += fmt::format(" // {:.0f}", 1 / factor);
    return (factors.empty() ? "1" : join(factors, " * ")) + divisors;
}

std::string asOperand(const Term& term) {
    const std::string text = term.text();
    return text.find(' ') != std::string::npos ? "(" + text + ")" : text;
}

Term operator*(Term left, const Term& right) {
    left.factor *= right.factor;
    for (const auto& [symbol, power] : right.powers) {
        if ((left.powers[symbol] += power) == 0) left.powers.erase(symbol);
    }
    // Unknowns neither cancel nor keep a sign.
    return left.has(Polynomial::unknown) || right.has(Polynomial::unknown)
               ? Term{{{Polynomial::unknown, 1}}}
               : left;
}

Polynomial::Polynomial(const Term& term) {
    if (term.factor != 0) m_terms.push_back(term);
}

bool Polynomial::mentions(std::string_view prefix) const {
    return std::ranges::any_of(m_terms, [&](const Term& term) {
        return std::ranges::any_of(
            term.powers, [&](const auto& power) { return power.first.starts_with(prefix); });
    });
}

double Polynomial::value(const Term::Values& values) const {
    double sum = 0;
    for (const Term& term : m_terms) sum += term.value(values);
    return sum;
}

Term Polynomial::largest(const Term::Values& values) const {
    if (m_terms.empty()) return {{}, 0};
    return std::ranges::max(m_terms, {}, [&](const Term& term) { return term.value(values); });
}

std::string Polynomial::text() const {
    std::string sum;
    for (const Term& term : m_terms) {
        if (!sum.empty() || term.factor < 0) sum += term.factor < 0 ? " - " : " + ";
        sum += Term{term.powers, std::abs(term.factor)}.text();
    }
    return sum.empty() ? "0" : sum;
}

Polynomial operator+(Polynomial left, const Polynomial& right) {
    for (const Term& term : right.m_terms) {
        const auto alike = std::ranges::find(left.m_terms, term.powers, &Term::powers);
        if (alike == left.m_terms.end()) {
            left.m_terms.push_back(term);
        } else if ((alike->factor += term.factor) == 0) {
            left.m_terms.erase(alike);
        }
    }
    return left;
}

Polynomial operator-(const Polynomial& left, const Polynomial& right) {
    return left + right * Polynomial::number(-1);
}

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
    constexpr std::size_t mostTerms = 64;
    if (left.m_terms.size() * right.m_terms.size() > mostTerms) {
        return Polynomial::symbol(Polynomial::unknown);
    }
    Polynomial product;
    for (const Term& first : left.m_terms) {
        for (const Term& second : right.m_terms) product = std::move(product) + first * second;
    }
    return product;
}

Polynomial operator/(const Polynomial& left, const Polynomial& right) {
    if (right.m_terms.size() != 1) return Polynomial::symbol(Polynomial::unknown);
    Term inverse = right.m_terms.front();
    inverse.factor = 1 / inverse.factor;
    for (auto& [symbol, power] : inverse.powers) power = -power;
    return left * inverse;
}

}  // namespace hone::guessing
