#include <algorithm>
#include <tuple>

#include "core/authoring/guessing/guess.h"

namespace hone::guessing {
namespace {

using Role = Quantity::Role;

constexpr std::int64_t leastExtent = 64;

/// Works out one axis of the launch, after those before it.
class AxisGuesser {
public:
    AxisGuesser(Guess& guess, std::size_t axis, std::size_t axisCount)
        : m_guess(guess),
          m_usage(guess.usage),
          m_axis(axis),
          m_axisCount(axisCount),
          m_group(traced::group + std::to_string(axis)),
          m_local(traced::local + std::to_string(axis)),
          m_block(traced::block + std::to_string(axis)) {}

    GuessedAxis run() {
        GuessedAxis axis;
        axis.guarded = readGuard(axis);
        if (!axis.guarded) axis.covered = coverageFromIndices();
        axis.block = block(axis.covered);
        if (const auto power = axis.covered.powers.extract(m_block)) {
            if (power.mapped() > 0) axis.covered = axis.covered * axis.block;
        }
        if (!m_usage.names.contains(m_group)) {
            axis.extent = axis.covered = axis.block;  // one block
            axis.guarded = true;
        } else if (!axis.guarded) {
            axis.extent = unguardedExtent();
        }
        return axis;
    }

private:
    [[nodiscard]] Term extentsIn(const Term& term) const {
        Term extents;
        for (const auto& [symbol, power] : term.powers) {
            const Quantity* quantity = m_guess.find(symbol);
            if (quantity != nullptr && quantity->isExtent) extents.powers[symbol] = power;
        }
        return extents;
    }

    /// The factors that step from one row of an array to the next, and say nothing of the launch.
    [[nodiscard]] Term pitchIn(const Term& term) const {
        Term pitch = extentsIn(term);
        for (const auto& [symbol, power] : term.powers) {
            const Quantity* quantity = m_guess.find(symbol);
            if (quantity == nullptr || quantity->role == Role::Tuned) continue;
            if (quantity->hint == Hint::Small ||
                (quantity->hint == Hint::None && term.has(m_block))) {
                pitch.powers[symbol] = power;
            }
        }
        return pitch;
    }

    /// What multiplies the block's position in `term`, if a project could name that.
    [[nodiscard]] std::optional<Term> strideIn(Term term) const {
        if (term.factor <= 0 || term.powers.erase(m_group) == 0) return std::nullopt;
        Term named = term;
        named.powers.erase(m_block);
        return m_guess.isNamed(named) ? std::optional(term) : std::nullopt;
    }

    /// From a test such as `x < width`.
    bool readGuard(GuessedAxis& axis) {
        for (const auto& [position, bound] : m_usage.comparisons) {
            std::optional<Term> stride;
            Polynomial overlap;
            bool isPlain = m_guess.isNamed(bound);
            for (const Term& term : position.terms()) {
                if (!Polynomial(term).mentions(traced::group)) continue;
                const auto part = strideIn({term.powers, std::abs(term.factor)});
                isPlain &= part && (term.factor < 0 ? !part->has(m_block) : !stride);
                if (!isPlain) break;
                if (term.factor > 0) stride = part;
                if (term.factor < 0) overlap = overlap + *part;
            }
            if (!isPlain || !stride) continue;
            const Term extent = bound.largest(m_guess.values());
            adoptSizes(extent);
            adoptTiles(*stride, extent);
            if (!extentsIn(*stride).powers.empty() ||
                (extentsIn(extent).powers.empty() &&
                 extent.value(m_guess.values()) < leastExtent)) {
                continue;
            }
            axis.covered = *stride;
            axis.overlap = overlap;
            axis.extent = extent;
            return true;
        }
        return false;
    }

    /// A macro of no known purpose that bounds the grid is a size.
    void adoptSizes(const Term& extent) {
        if (!extentsIn(extent).powers.empty()) return;
        for (const auto& [symbol, power] : extent.powers) {
            Quantity& quantity = *m_guess.find(symbol);
            if (power < 0 || quantity.hint != Hint::None) continue;
            quantity.isExtent = true;
            quantity.role = quantity.isOpen ? Role::Scaled : Role::Fixed;
        }
    }

    /// One that sounded like a size, as `rows` does, but sets a block's share of another is a tile.
    void adoptTiles(const Term& stride, const Term& extent) {
        for (const auto& [symbol, power] : stride.powers) {
            Quantity* quantity = m_guess.find(symbol);
            if (quantity == nullptr || quantity->role == Role::Tuned || extent.has(symbol))
                continue;
            if (quantity->isOpen) {
                *quantity = {symbol, Role::Tuned, quantity->origin, Hint::Tile, 1, {}, false, true};
            } else if (quantity->role == Role::Fixed && quantity->value < leastExtent) {
                quantity->isExtent = false;
            }
        }
    }

    /// The stride of the block's position that is nearest to a thread's own position.
    [[nodiscard]] Term coverageFromIndices() const {
        Term best;
        std::tuple<bool, bool, bool, int, double> bestRank{false, false, false, 0, -1};
        for (const Polynomial& value : m_usage.values) {
            for (const Term& term : value.terms()) {
                std::optional<Term> stride = strideIn(term);
                if (!stride) continue;
                const Term pitch = pitchIn(*stride);
                for (const auto& [symbol, power] : pitch.powers) stride->powers.erase(symbol);
                int degree = 0;
                for (const auto& [symbol, power] : stride->powers) degree += power;
                const std::tuple rank{
                    degree > 0, value.mentions(traced::local) || value.mentions(traced::sweep),
                    pitch.powers.empty(), degree, -stride->factor};
                if (rank <= bestRank) continue;
                bestRank = rank;
                best = *stride;
            }
        }
        return best;
    }

    /// The length of a row, where an index has one; else a size that suits the axis.
    Term unguardedExtent() {
        std::optional<Term> row;
        for (const Usage::Access& access : m_usage.accesses) {
            const auto& terms = access.index.terms();
            const auto along = [&](const Term& term) {
                return term.has(m_group) && pitchIn(term).powers.empty();
            };
            if (std::ranges::none_of(terms, along)) continue;
            for (const Term& term : terms) {
                const Term extents = extentsIn(term);
                const bool isRow = extents.powers.size() == 1 &&
                                   extents.powers.begin()->second == 1 && !term.has(m_group) &&
                                   term.powers.size() > 1;
                if (isRow && (!row || access.writes)) row = extents;
            }
        }
        if (row) return *row;

        const Quantity* chosen = nullptr;
        const auto rank = [&](const Quantity& quantity) {
            const auto uses = [&](const GuessedAxis& axis) {
                return axis.extent.has(quantity.name);
            };
            const auto multiplies = [&](const Polynomial& value) {
                return std::ranges::any_of(value.terms(), [&](const Term& term) {
                    return term.has(m_group) && term.has(quantity.name);
                });
            };
            return std::tuple(std::ranges::none_of(m_usage.values, multiplies),
                              axisOf(quantity.name) == m_axis,
                              std::ranges::none_of(m_guess.axes, uses));
        };
        for (const Quantity& quantity : m_guess.quantities) {
            if (!quantity.isExtent || quantity.hint == Hint::Bins) continue;
            if (chosen == nullptr || rank(quantity) > rank(*chosen)) chosen = &quantity;
        }
        if (chosen == nullptr) {
            chosen = &m_guess.quantities.emplace_back(Quantity{.name = m_guess.unusedName("n"),
                                                               .role = Role::Scaled,
                                                               .value = 1024,
                                                               .isExtent = true});
        }
        return {{{chosen->name, 1}}};
    }

    /// The extent of an array that has an element for each thread along this axis.
    [[nodiscard]] std::optional<Term> arrayExtent() const {
        for (const auto& [index, extent] : m_usage.arrayIndices) {
            if (!m_guess.isNamed(extent) || index.terms() != Polynomial::symbol(m_local).terms()) {
                continue;
            }
            const auto named = std::ranges::find_if(
                extent.terms(), [](const Term& term) { return !term.powers.empty(); });
            return named != extent.terms().end() ? *named : extent.terms().front();
        }
        return std::nullopt;
    }

    Term block(const Term& covered) {
        if (m_axis < m_guess.kernel.requiredBlock.size()) {
            const Polynomial required =
                traceValue(m_guess.declared, m_guess.kernel.requiredBlock[m_axis], m_guess.input);
            if (m_guess.isNamed(required)) return required.largest(m_guess.values());
        }
        const std::optional<Term> array = arrayExtent();
        const bool asksItsSize = m_usage.names.contains(m_block);
        const std::optional<Term> stated = statedBlock(asksItsSize);
        for (const Quantity& quantity : m_guess.quantities) {
            if (quantity.hint == Hint::Block && axisOf(quantity.name) == m_axis)
                return {{{quantity.name, 1}}};
        }
        if (stated && !stated->powers.empty()) return *stated;
        for (const Quantity& quantity : m_guess.quantities) {
            const bool shapes = covered.has(quantity.name) || (array && array->has(quantity.name));
            if (quantity.hint == Hint::Block && !axisOf(quantity.name) &&
                (shapes || m_axisCount == 1))
                return {{{quantity.name, 1}}};
        }
        if (!m_usage.names.contains(m_local)) return {};

        if (array && (!array->powers.empty() || !asksItsSize)) return *array;
        if (stated) return *stated;
        if (!asksItsSize && covered != Term()) {
            if (covered.powers.size() <= 1) return covered;
            return {{*std::ranges::max_element(covered.powers, {}, [&](const auto& power) {
                return m_guess.values()(power.first) * power.second;
            })}};
        }
        return freeBlock(array);
    }

    /// The threads along this axis in the source's own launch.
    [[nodiscard]] std::optional<Term> launchedBlock() const {
        const LaunchSite& site = m_guess.site;
        if (m_axis >= site.block.size()) return std::nullopt;
        TraceInput macros = m_guess.input;
        for (const Variable& parameter : m_guess.kernel.parameters)
            macros.known.erase(parameter.name);
        return namedTerm(traceValue(m_guess.declared, site.block[m_axis], macros, site.before));
    }

    /// A kernel that cannot adapt to its block works only with that of its launch or its launch
    /// bounds. So does one whose bounds follow from its template arguments.
    [[nodiscard]] std::optional<Term> statedBlock(bool asksItsSize) const {
        const bool isFlat = m_axis == 0 && !m_usage.names.contains(traced::local + "1");
        auto bounds =
            namedTerm(traceValue(m_guess.declared, m_guess.kernel.mostThreads, m_guess.input));
        const auto isTemplates = [&](const auto& power) {
            return m_guess.find(power.first)->origin == Quantity::Origin::Template;
        };
        if (isFlat && bounds && std::ranges::any_of(bounds->powers, isTemplates)) return bounds;
        if (asksItsSize) return std::nullopt;
        const auto launched = launchedBlock();
        return launched || !isFlat ? launched : bounds;
    }

    [[nodiscard]] std::optional<Term> namedTerm(const Polynomial& value) const {
        if (value.terms().size() != 1 || !m_guess.isNamed(value)) return std::nullopt;
        return value.terms().front();
    }

    Term freeBlock(const std::optional<Term>& array) {
        const std::string name = std::string("block_size_") + "xyz"[m_axis] + m_guess.suffix;
        if (m_guess.find(name) != nullptr) return {{{name, 1}}};
        const std::optional<Term> launched = launchedBlock();
        m_guess.quantities.push_back(
            {.name = name,
             .role = Role::Tuned,
             .hint = Hint::Block,
             .value = launched ? static_cast<std::int64_t>(launched->value(m_guess.values())) : 1,
             .isOpen = !launched});
        if (array) m_guess.constraints.push_back(name + " <= " + array->text());
        return {{{name, 1}}};
    }

    Guess& m_guess;
    const Usage& m_usage;
    std::size_t m_axis;
    std::size_t m_axisCount;
    std::string m_group;
    std::string m_local;
    std::string m_block;
};

/// False for an axis that only helps to number the threads of a block, as a library's code does.
bool usesAxis(const Usage& usage, std::size_t axis) {
    const std::string local = traced::local + std::to_string(axis);
    if (usage.names.contains(traced::group + std::to_string(axis))) return true;
    if (!usage.names.contains(local)) return false;
    const auto standsAlone = [&](const Polynomial& value) {
        return std::ranges::any_of(value.terms(), [&](const Term& term) {
            return term.has(local) && !term.has(traced::block + "0");
        });
    };
    return !usage.names.contains(traced::block + std::to_string(axis - 1)) ||
           std::ranges::any_of(usage.values, standsAlone) ||
           std::ranges::any_of(usage.comparisons, standsAlone, &Usage::Bounded::value) ||
           std::ranges::any_of(usage.loops, standsAlone, &Usage::Bounded::value);
}

}  // namespace

void guessLaunch(Guess& guess) {
    std::size_t count = 3;
    while (count > 1 && !usesAxis(guess.usage, count - 1)) --count;
    for (std::size_t axis = 0; axis < count; ++axis) {
        guess.axes.push_back(AxisGuesser(guess, axis, count).run());
    }
    const auto blocks = std::ranges::find(guess.quantities, Hint::Blocks, &Quantity::hint);
    if (count == 1 && blocks != guess.quantities.end()) guess.grid = blocks->name;
    if (count == 1 && guess.site.fillsDevice) guess.grid = "multiprocessors";
}

}  // namespace hone::guessing
