#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/authoring/guessing/guess.h"
#include "core/base/text.h"

namespace hone::guessing {
namespace {

using Role = Quantity::Role;
using Choices = std::set<std::int64_t>;

constexpr std::int64_t mostThreads = 1024;

Choices doublings(std::int64_t first, std::int64_t last) {
    Choices values;
    for (std::int64_t value = std::max<std::int64_t>(first, 1); value <= last; value *= 2) {
        values.insert(value);
    }
    return values;
}

Choices around(std::int64_t value) {
    Choices values = doublings(value, 4 * value);
    for (const int divisor : {2, 4}) {
        if (value % divisor == 0) values.insert(value / divisor);
    }
    return values;
}

bool isSwitch(const Macro& macro) {
    const bool zeroOrOne = macro.value == 0 || macro.value == 1;
    const Hint hint = hintOf(macro.name);
    const bool hasAnotherUse = macro.inCode && hint != Hint::None;
    return zeroOrOne && (hint == Hint::Switch || (macro.inCondition && !hasAnotherUse));
}

bool holdsByDefault(const Guess& guess, const std::string& condition) {
    Scope scope;
    for (const Quantity& quantity : guess.quantities) scope[quantity.name] = {quantity.value};
    try {
        return Expression(condition).holds(scope);
    } catch (const InputError&) {  // it divides by zero
        return false;
    }
}

/// Where the source's own defaults break it, the guess behind it was wrong.
void constrain(Guess& guess, const Term& subject, const std::string& condition) {
    if (guess.hasRole(subject, Role::Tuned) && holdsByDefault(guess, condition) &&
        std::ranges::count(guess.constraints, condition) == 0) {
        guess.constraints.push_back(condition);
    }
}

/// The size of the warps into which the kernel divides its first axis; 1 where it does not.
std::int64_t warpOf(const Guess& guess) {
    std::int64_t warp = 1;
    for (Term term : guess.usage.quotients) {
        if (term.powers.erase(traced::block + "0") + term.powers.erase(traced::local + "0") == 0)
            continue;
        const double divisor = 1 / term.value(guess.values());
        if (divisor == 32 || divisor == 64) warp = static_cast<std::int64_t>(divisor);
    }
    return warp;
}

void valueBlocks(Guess& guess) {
    const auto axisCount = std::ranges::count_if(
        guess.axes, [](const GuessedAxis& axis) { return axis.block != Term(); });
    const Term threads = guess.threads();
    const std::int64_t warp = warpOf(guess);
    for (std::size_t at = 0; const GuessedAxis& axis : guess.axes) {
        const bool first = at++ == 0;
        // A quotient of tiles follows from them.
        if (std::ranges::any_of(axis.block.powers,
                                [](const auto& power) { return power.second < 0; }))
            continue;
        // In a product, the other factors are a thread's share.
        const auto names = [&](const Quantity& quantity) {
            return quantity.role == Role::Tuned && axis.block.has(quantity.name) &&
                   axis.block.powers.at(quantity.name) > 0;
        };
        const auto block = std::ranges::find_if(guess.quantities, names);
        if (block == guess.quantities.end() || !block->values.empty()) continue;
        const bool repeated = threads.has(block->name) && threads.powers.at(block->name) > 1;
        block->hint = Hint::Block;
        block->values = axisCount == 1 ? doublings(std::max<std::int64_t>(warp, 32), mostThreads)
                        : repeated     ? doublings(4, 32)
                        : first        ? doublings(std::max<std::int64_t>(warp, 8), 256)
                                       : doublings(1, at == 2 ? 32 : 8);
        if (!block->isOpen) continue;
        block->value = axisCount == 1 ? 256 : axisCount == 2 ? 16 : at == 3 ? 2 : 8;
        if (warp > 1 && axisCount > 1 && !repeated) block->value = first ? 2 * warp : 4;
        block->isOpen = false;
    }
}

/// A tile that alone sets a block's share must be at least as large as the block.
void fitTiles(Guess& guess) {
    for (const GuessedAxis& axis : guess.axes) {
        Term::Powers factors = axis.covered.powers;
        std::erase_if(factors, [](const auto& power) { return power.second < 0; });
        if (factors.size() != 1 || axis.covered.factor != 1) continue;
        Quantity& tile = *guess.find(factors.begin()->first);
        if (axis.block.has(tile.name) || axis.block == Term()) continue;
        if (tile.isOpen && tile.value == 1)
            tile.value = static_cast<std::int64_t>(axis.block.value(guess.values()));
        constrain(guess, axis.covered * axis.block,
                  fmt::format("{} % {} == 0", tile.name, asOperand(axis.block)));
    }
}

/// A block must cover something.
void growOpenTiles(Guess& guess) {
    for (const GuessedAxis& axis : guess.axes) {
        for (const auto& [symbol, power] : axis.covered.powers) {
            Quantity* tile = guess.find(symbol);
            if (tile == nullptr || !tile->isOpen || power < 0) continue;
            while (tile->value > 0 && tile->value < mostThreads &&
                   axis.covered.value(guess.values()) < 1)
                tile->value *= 2;
        }
    }
}

void limitThreads(Guess& guess) {
    const Term threads = guess.threads();
    const Polynomial bound = traceValue(guess.declared, guess.kernel.mostThreads, guess.input);
    if (guess.isNamed(bound) && guess.hasRole(threads, Role::Tuned)) {
        const Term most = bound.largest(guess.values());
        if (most != threads) guess.constraints.push_back(threads.text() + " <= " + most.text());
    }
    // These limits come from the source, so it is Hone's own defaults that give way.
    for (const std::string& limit : guess.constraints) {
        for (const std::string& name : Expression(limit).names()) {
            Quantity& block = *guess.find(name);
            const bool yields = threads.has(name) && block.origin != Quantity::Origin::Default &&
                                block.role == Role::Tuned;
            while (yields && block.value > 1 && !holdsByDefault(guess, limit)) block.value /= 2;
        }
    }
    std::erase_if(guess.constraints, [&](auto& limit) { return !holdsByDefault(guess, limit); });
    if (threads.powers.size() == 1 && threads.text() == threads.powers.begin()->first) return;
    const bool fillsWarp = threads.value(guess.values()) >= 32;
    constrain(guess, threads,
              fmt::format("{}{} <= {}", fillsWarp ? "32 <= " : "", threads.text(), mostThreads));
}

/// The factors of a quotient above and below the line.
std::pair<Term, Term> sidesOf(const Term& quotient) {
    Term whole{{}, std::max(quotient.factor, 1.0)};
    Term part{{}, std::max(1 / quotient.factor, 1.0)};
    for (const auto& [symbol, power] : quotient.powers)
        (power > 0 ? whole : part).powers[symbol] = std::abs(power);
    return {whole, part};
}

bool namesNoExtent(const Guess& guess, const Term& term) {
    return guess.isNamed(term) && std::ranges::none_of(term.powers, [&](const auto& power) {
               return guess.find(power.first)->isExtent;
           });
}

/// Tiles, blocks and steps that the kernel divides by one another must leave no remainder.
void requireWholeQuotients(Guess& guess) {
    for (Term quotient : guess.usage.quotients) {
        for (std::size_t at = 0; at < guess.axes.size(); ++at) {
            const auto block = quotient.powers.extract(traced::block + std::to_string(at));
            if (!block) continue;
            const Term& threads = guess.axes[at].block;
            quotient = (block.mapped() > 0 ? Polynomial(quotient) * threads
                                           : Polynomial(quotient) / threads)
                           .terms()
                           .at(0);
        }
        if (!namesNoExtent(guess, quotient)) continue;
        const auto [whole, part] = sidesOf(quotient);
        // Halving, as in a reduction, suits every value that Hone proposes.
        if (part != Term() && part != Term{{}, 2})
            constrain(guess, quotient, fmt::format("{} % {} == 0", whole.text(), asOperand(part)));
    }
}

/// What a quotient rounds away is one step of it, which must divide the tile.
void requireWholeRows(Guess& guess, std::span<const Term> index, const Term& tile) {
    for (Term step : index) {
        if (step.factor != -1 || step.powers.erase(traced::rounding) == 0) continue;
        const Term steps = (Polynomial(tile) / Term{step.powers}).largest(guess.values());
        const auto [whole, part] = sidesOf(steps);
        if (namesNoExtent(guess, steps) && whole.powers.size() == 1 && part.powers.size() == 1)
            constrain(guess, steps, fmt::format("{} % {} == 0", whole.text(), asOperand(part)));
    }
}

/// Where a quotient of a thread's position picks its rows of an output, and no loop goes on to the
/// rest of the block's tile, the threads must span that tile exactly.
void requireSpannedTiles(Guess& guess, const Polynomial& index) {
    const std::vector<Term>& terms = index.terms();
    const auto row = std::ranges::find_if(terms, [](const Term& term) {
        return term.has(traced::local + "0") && !sidesOf(term).second.powers.empty();
    });
    if (row == terms.end()) return;
    Term spanned = *row * guess.axes[0].block;
    spanned.powers.erase(traced::local + "0");
    for (std::size_t at = 0; const GuessedAxis& axis : guess.axes) {
        const std::string group = traced::group + std::to_string(at++);
        const auto loopsOverTile = [&](const Term& term) {
            return term.has(traced::sweep) &&
                   std::ranges::any_of(axis.covered.powers,
                                       [&](const auto& power) { return term.has(power.first); });
        };
        if (std::ranges::any_of(terms, loopsOverTile)) continue;
        for (Term tile : terms) {
            if (tile.powers.erase(group) == 0) continue;
            const Term share = (Polynomial(spanned) / tile).largest(guess.values());
            if (!namesNoExtent(guess, share)) continue;
            const auto [threads, needed] = sidesOf(share);
            constrain(guess, share, fmt::format("{} == {}", threads.text(), needed.text()));
            requireWholeRows(guess, terms, tile);
        }
    }
}

/// An output with an element for each block holds something else for each size of block.
void markPartialResults(Guess& guess) {
    for (const Usage::Access& access : guess.usage.accesses) {
        if (!access.writes || !access.index.mentions(traced::group) ||
            access.index.mentions(traced::local) || access.index.mentions(traced::sweep)) {
            continue;
        }
        std::vector<std::string> marked;
        for (std::size_t at = 0; const GuessedAxis& axis : guess.axes) {
            if (!access.index.mentions(traced::group + std::to_string(at++))) continue;
            for (Quantity& quantity : guess.quantities) {
                const bool divides = axis.covered.has(quantity.name) ||
                                     axis.extent.has(quantity.name) || quantity.name == guess.grid;
                if (quantity.role != Role::Tuned || !divides || quantity.changesProblem ||
                    access.index.mentions(quantity.name) || access.index.mentions(traced::block)) {
                    continue;
                }
                quantity.changesProblem = true;
                marked.push_back(quantity.name);
            }
        }
        if (marked.empty()) continue;
        guess.notes.push_back(fmt::format(
            "{0} has a result for each block, so it can't be compared across values of {1}. "
            "A statement such as check = \"sum({0}) == sum(input)\" would check them all.",
            access.buffer, join(marked, ", ")));
    }
}

/// The default configuration is the reference, so a default that is a blind guess must be known.
void noteBlindGuesses(Guess& guess) {
    std::vector<std::string> names;
    for (const Quantity& quantity : guess.quantities) {
        if (quantity.isOpen && quantity.role != Role::Scaled &&
            (quantity.hint == Hint::None || quantity.origin == Quantity::Origin::Template))
            names.push_back(quantity.name);
    }
    if (names.empty()) return;
    guess.notes.push_back(fmt::format(
        "The source has no value for {}. Check the default: it decides what counts as right.",
        join(names, ", ")));
}

Choices valuesFor(const Quantity& quantity) {
    switch (quantity.hint) {
    case Hint::Vector:
        return {1, 2, 4};
    case Hint::Unroll:
        return {1, 2, 4, 8};
    case Hint::Blocks:
        return {256, 1024, 4096};
    default:
        return quantity.value <= 2 ? doublings(1, 8) : around(quantity.value);
    }
}

}  // namespace

bool soundsTunable(const Macro& macro) {
    const Hint hint = hintOf(macro.name);
    return hint >= Hint::Block && hint <= Hint::Switch;
}

Quantity quantityOf(const Macro& macro) {
    using Origin = Quantity::Origin;
    constexpr std::int64_t leastSize = 256;
    const bool open = macro.origin == Macro::Origin::Undefined;
    const bool fixed = macro.origin == Macro::Origin::Fixed;
    Quantity quantity{.name = macro.name,
                      .origin = open    ? Origin::Undefined
                                : fixed ? Origin::Source
                                        : Origin::Default,
                      .hint = hintOf(macro.name),
                      .value = macro.value};
    if (quantity.hint == Hint::Block && !macro.inCode && !axisOf(macro.name))
        quantity.hint = Hint::None;
    const Hint hint = quantity.hint;
    Choices tested = macro.compared;
    if (hint == Hint::None || !macro.inCode)
        tested.insert(macro.thresholds.begin(), macro.thresholds.end());
    const bool listsValues = !tested.empty() && *tested.rbegin() > 1;
    const bool shapesProblem =
        hint == Hint::Size || hint == Hint::Bins || (hint == Hint::Small && macro.inCode);
    quantity.isExtent = hint == Hint::Size || hint == Hint::Bins ||
                        (!soundsTunable(macro) && macro.value >= leastSize);
    if (fixed || hint == Hint::Setting) {
        if (open && listsValues) quantity.value = *tested.begin();
        return quantity;
    }
    if (!shapesProblem && hint != Hint::Block && (listsValues || isSwitch(macro))) {
        quantity.role = Role::Tuned;
        quantity.values = listsValues ? tested : Choices{0, 1};
        // With one value to compare, the other branch is for all the rest.
        if (quantity.values.size() == 1) {
            quantity.values.merge(open ? Choices{1} : around(macro.value));
        }
        // In code it may well be a factor or a divisor.
        const bool avoidsZero = macro.inCode && hint == Hint::None && quantity.values.contains(1);
        if (open) quantity.value = avoidsZero ? 1 : *quantity.values.begin();
        return quantity;
    }
    quantity.isOpen = open;
    if (open) {
        static const std::map<Hint, std::int64_t> usual{{Hint::Block, 16},  {Hint::Blocks, 1024},
                                                        {Hint::Size, 1024}, {Hint::Small, 3},
                                                        {Hint::Bins, 256},  {Hint::Offset, 0}};
        quantity.value = usual.contains(hint) ? usual.at(hint) : 1;
        // The customary tiles of a matrix product, for a block of 256 threads.
        static const std::map<std::string, std::int64_t> tiles{
            {"bm", 128}, {"bn", 128}, {"bk", 8}, {"wm", 64}, {"wn", 32}, {"tm", 8}, {"tn", 8}};
        if (const auto tile = tiles.find(lowerCase(macro.name)); tile != tiles.end())
            quantity.value = tile->second;
        if (hint == Hint::Size) quantity.role = Role::Scaled;
    }
    const bool roundDefault = !quantity.isExtent && macro.value > 1 &&
                              std::has_single_bit(static_cast<std::uint64_t>(macro.value));
    if (soundsTunable(macro) || (hint == Hint::None && (open || roundDefault))) {
        quantity.role = Role::Tuned;
    }
    return quantity;
}

void guessSpace(Guess& guess) {
    valueBlocks(guess);
    limitThreads(guess);
    fitTiles(guess);
    growOpenTiles(guess);
    for (Quantity& quantity : guess.quantities) {
        if (quantity.role != Role::Tuned) continue;
        if (quantity.values.empty()) quantity.values = valuesFor(quantity);
        quantity.values.insert(quantity.value);
    }
    for (const GuessedAxis& axis : guess.axes) {
        if (axis.covered.text().find("//") != std::string::npos) {
            constrain(guess, axis.covered, axis.covered.text() + " >= 1");
        }
        if (!axis.overlap.terms().empty())
            constrain(guess, axis.covered, axis.covered.text() + " > " + axis.overlap.text());
        if (axis.guarded || !guess.grid.empty()) continue;
        constrain(guess, axis.covered,
                  fmt::format("{} % {} == 0", axis.extent.text(), asOperand(axis.covered)));
    }
    requireWholeQuotients(guess);
    for (const Usage::Access& access : guess.usage.accesses) {
        if (access.writes) requireSpannedTiles(guess, access.index);
    }
    markPartialResults(guess);
    noteBlindGuesses(guess);
    std::ranges::stable_sort(guess.quantities, {}, [](const Quantity& quantity) {
        return quantity.hint == Hint::Block ? axisOf(quantity.name).value_or(0) : 3;
    });
}

}  // namespace hone::guessing
