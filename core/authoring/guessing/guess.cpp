#include "core/authoring/guessing/guess.h"

#include <algorithm>
#include <cmath>

namespace hone::guessing {

const Quantity* Guess::find(const std::string& name) const {
    const auto found = std::ranges::find(quantities, name, &Quantity::name);
    return found != quantities.end() ? &*found : nullptr;
}

Quantity* Guess::find(const std::string& name) {
    const auto found = std::ranges::find(quantities, name, &Quantity::name);
    return found != quantities.end() ? &*found : nullptr;
}

std::string Guess::unusedName(std::string wanted) const {
    const auto isBuffer = [&](const GuessedData& each) {
        return each.isArray() && each.variable.name == wanted;
    };
    while (find(wanted) != nullptr || std::ranges::any_of(data, isBuffer) ||
           isAmong(wanted, "i in is lambda and or not if else for None True False math")) {
        wanted += "_value";
    }
    return wanted;
}

Term::Values Guess::values(bool last) const {
    return [this, last](const std::string& symbol) -> double {
        if (const Quantity* quantity = find(symbol)) return static_cast<double>(quantity->value);
        if (symbol == traced::sweep) return last ? 1 : 0;
        if (symbol == traced::rounding) return 0;
        if (symbol.starts_with(traced::loaded) && !axes.empty()) {
            return last ? axes[0].extent.value(values()) - 1 : 0;
        }
        const auto position = static_cast<std::size_t>(symbol.back() - '0');
        if (!symbol.starts_with('%') || position >= axes.size()) return 1;
        const GuessedAxis& axis = axes[position];
        const double threadCount = axis.block.value(values());
        if (symbol.starts_with(traced::block)) return threadCount;
        if (symbol.starts_with(traced::local)) return last ? threadCount - 1 : 0;
        const double blocks =
            axis.extent.value(values()) / (Polynomial(axis.covered) - axis.overlap).value(values());
        if (symbol.starts_with(traced::grid)) return std::ceil(blocks);
        // A guard stops the last block at the extent.
        return last ? (axis.guarded ? blocks : std::ceil(blocks)) - 1 : 0;
    };
}

bool Guess::hasRole(const Term& term, Quantity::Role role) const {
    return std::ranges::any_of(quantities, [&](const Quantity& quantity) {
        return quantity.role == role && term.has(quantity.name);
    });
}

bool Guess::isNamed(const Polynomial& value) const {
    return !value.terms().empty() && std::ranges::all_of(value.terms(), [&](const Term& term) {
        return std::ranges::all_of(term.powers,
                                   [&](const auto& power) { return find(power.first) != nullptr; });
    });
}

Term Guess::threads() const {
    Term product;
    for (const GuessedAxis& axis : axes) product = product * axis.block;
    return product;
}

}  // namespace hone::guessing
