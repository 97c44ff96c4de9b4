#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/authoring/guessing/guess.h"

namespace hone::guessing {
namespace {

using Role = Quantity::Role;

/// The factors of `term` that stay the same for every configuration.
Term sizesIn(const Guess& guess, const Term& term) {
    Term sizes;
    for (const auto& [symbol, power] : term.powers) {
        const Quantity* quantity = guess.find(symbol);
        const bool counts = quantity != nullptr && quantity->role != Role::Tuned &&
                            (quantity->isExtent || quantity->hint == Hint::Small);
        if (counts && power > 0) sizes.powers[symbol] = power;
    }
    return sizes;
}

/// How far an index reaches, as a multiple of the sizes in its largest term.
std::optional<Term> reachOf(const Guess& guess, const Polynomial& index) {
    if (index.mentions(Polynomial::unknown) || index.mentions(traced::address) ||
        index.mentions("{"))
        return std::nullopt;
    const Term largest = index.largest(guess.values());
    Term size = sizesIn(guess, largest);
    for (std::size_t at = 0; at < guess.axes.size(); ++at) {
        const std::string axis = std::to_string(at);
        const auto powerOf = [&](const std::string& symbol) {
            return largest.has(symbol + axis) ? largest.powers.at(symbol + axis) : 0;
        };
        if (powerOf(traced::group) + powerOf(traced::grid) > 0 ||
            (at == 0 && Polynomial(largest).mentions(traced::loaded))) {
            size = size * sizesIn(guess, guess.axes[at].extent);
        }
    }
    const bool followsConfiguration = guess.hasRole(largest, Role::Tuned) ||
                                      Polynomial(largest).mentions(traced::local) ||
                                      Polynomial(largest).mentions(traced::block);
    if (size.powers.empty() && followsConfiguration && !index.mentions(traced::group)) {
        return std::nullopt;
    }
    const Term::Values last = [&, usual = guess.values()](const std::string& symbol) {
        // A multiple of sizes is rounded up, which makes up for a step that doesn't come out even.
        return symbol == traced::rounding && !size.powers.empty() ? 1 : usual(symbol);
    };
    const double reach =
        std::floor(std::max(index.value(last), index.value(guess.values(false)))) + 1;
    size.factor = reach / size.value(guess.values());
    return std::isfinite(size.factor) ? std::optional(size) : std::nullopt;
}

std::optional<Term> sizeFor(const Guess& guess, const Polynomial& index) {
    std::optional<Term> size = reachOf(guess, index);
    if (!size) return size;
    // The kernel itself keeps this very index within the size.
    const Polynomial once = Term{size->powers};
    const bool isGuarded =
        size->factor < 2 &&
        std::ranges::any_of(guess.usage.comparisons, [&](const Usage::Bounded& test) {
            return test.value.terms() == index.terms() && test.bound.terms() == once.terms();
        });
    size->factor = isGuarded ? 1 : std::max(1.0, std::ceil(size->factor));
    return size;
}

Term larger(const Guess& guess, const Term& first, const Term& second) {
    return second.value(guess.values()) > first.value(guess.values()) ? second : first;
}

/// For a buffer whose indices can't be followed: ample for the grid, for any other buffer, and for
/// a matrix of the two largest sizes.
Term ampleSize(const Guess& guess) {
    Term grid;
    for (const GuessedAxis& axis : guess.axes) {
        const Term sizes = sizesIn(guess, axis.extent);
        grid = grid * (sizes.powers.empty() ? Term{{}, axis.extent.value(guess.values())} : sizes);
    }
    Term ample = larger(guess, grid, {{}, 1024});
    for (const Quantity& first : guess.quantities) {
        for (const Quantity& second : guess.quantities) {
            if (first.role != Role::Scaled || second.role != Role::Scaled) continue;
            const Term one{{{first.name, 1}}};
            ample = larger(guess, ample, &first == &second ? one : one * Term{{{second.name, 1}}});
        }
    }
    for (const Usage::Access& access : guess.usage.accesses) {
        ample = larger(guess, ample, sizeFor(guess, access.index).value_or(Term()));
    }
    return ample;
}

struct BufferUse {
    Term size;
    bool sizeIsKnown = true;
    bool reads = false;
    bool writes = false;
    bool atomic = false;
};

BufferUse useOf(const Guess& guess, const GuessedData& buffer, const Term& ample) {
    BufferUse use;
    for (const Usage::Access& access : guess.usage.accesses) {
        if (access.buffer != buffer.variable.name) continue;
        const std::optional<Term> size = sizeFor(guess, access.index);
        use.sizeIsKnown &= size.has_value();
        use.size = larger(guess, use.size, size.value_or(Term()));
        use.reads |= access.reads;
        use.writes |= access.writes;
        use.atomic |= access.atomic;
    }
    if (!use.reads && !use.writes) {
        use.reads = true;
        use.writes = guess.usage.names.contains(buffer.variable.name);
        use.sizeIsKnown = false;
    }
    if (buffer.variable.isConst) use = {use.size, use.sizeIsKnown, true};
    if (!use.sizeIsKnown) use.size = ample * Term{{}, 2};
    use.size.factor *= static_cast<double>(buffer.element.repeats);
    return use;
}

bool isGlobalBuffer(const GuessedData& data) {
    return data.isArray() && !data.isSymbol && !data.variable.isLocal;
}

double threadsOfGrid(const Guess& guess) {
    double threads = guess.threads().value(guess.values());
    for (std::size_t at = 0; at < guess.axes.size(); ++at) {
        threads *= guess.values()(traced::grid + std::to_string(at));
    }
    return threads;
}

/// Each buffer once for reading and once for writing, as far as the indices reach. Unknown where
/// one can't be followed, or where there are too few accesses to touch all of that.
Polynomial bytesMoved(const Guess& guess) {
    double rounds = 1;
    for (const Polynomial& trips : guess.usage.trips)
        rounds = std::max(rounds, trips.value(guess.values()));
    Polynomial bytes;
    for (const GuessedData& buffer : guess.data) {
        if (!isGlobalBuffer(buffer)) continue;
        const auto isOwn = [&](const Usage::Access& access) {
            return access.buffer == buffer.variable.name;
        };
        const auto& accesses = guess.usage.accesses;
        Term elements{{}, 0};
        for (const Usage::Access& access : accesses) {
            if (isOwn(access))
                elements = larger(guess, elements, reachOf(guess, access.index).value_or(Term()));
        }
        const BufferUse use = useOf(guess, buffer, {});
        const double touched = threadsOfGrid(guess) * rounds *
                               static_cast<double>(std::ranges::count_if(accesses, isOwn));
        // Rounding drops a border's few elements, and results for each block.
        elements.factor = std::round(elements.factor);
        if (!use.sizeIsKnown || elements.value(guess.values()) > 2 * touched)
            return Polynomial::symbol(Polynomial::unknown);
        const bool isUpdated = use.writes && std::ranges::find_if(accesses, isOwn)->reads;
        const std::size_t each = buffer.element.bytes() * (isUpdated ? 2 : 1);
        if (!elements.powers.empty())
            bytes = bytes + elements * Term{{}, static_cast<double>(each)};
    }
    return bytes;
}

/// False where a row is longer than the number by which the kernel steps from one to the next.
bool fitsPitches(const Guess& guess) {
    constexpr double leastPitch = 64;
    const double width = guess.axes[0].extent.value(guess.values());
    return std::ranges::none_of(guess.usage.accesses, [&](const Usage::Access& access) {
        return access.writes && access.index.mentions(traced::group + "0") &&
               std::ranges::any_of(access.index.terms(), [&](const Term& term) {
                   return term.powers == Term::Powers{{traced::local + "1", 1}} &&
                          term.factor >= leastPitch && term.factor < width;
               });
    });
}

/// Large enough to time, and small enough for a first result in seconds, on a CPU too.
bool fitsBudget(const Guess& guess) {
    constexpr double mostBytes = 0x1p26;
    const double mostSteps = guess.isCuda ? 0x1p30 : 0x1p27;
    const double threads = threadsOfGrid(guess);
    const Term ample = ampleSize(guess);
    return threads <= 0x1p24 && fitsPitches(guess) &&
           std::ranges::all_of(guess.usage.trips,
                               [&](const Polynomial& trips) {
                                   // Threads that share a loop over the problem make it no longer.
                                   return threads * trips.value(guess.values()) <= mostSteps ||
                                          (!guess.grid.empty() && trips.mentions(guess.grid));
                               }) &&
           std::ranges::all_of(guess.data, [&](const GuessedData& each) {
               const DataType type = each.element.type;
               const auto bytes = static_cast<double>(sizeOf(type.scalar) * type.lanes);
               return !isGlobalBuffer(each) ||
                      useOf(guess, each, ample).size.value(guess.values()) * bytes <= mostBytes;
           });
}

/// A fill that keeps in range what the kernel uses as an index or a loop's bound.
std::optional<std::string> indexFill(const Guess& guess, const GuessedData& buffer) {
    const Usage& usage = guess.usage;
    const auto loads = [&](const Polynomial& value) {
        return std::ranges::any_of(value.terms(), [&](const Term& term) {
            return term.has(traced::loaded + buffer.variable.name);
        });
    };
    const Term& extent = guess.axes[0].extent;
    Term limit = guess.hasRole(extent, Role::Tuned) ? sizesIn(guess, extent) : extent;
    if (std::ranges::any_of(usage.loops, loads, &Usage::Bounded::value)) {
        return fmt::format("sorted(integers(0, {}))", limit.text());
    }
    if (std::ranges::any_of(usage.loops, loads, &Usage::Bounded::bound)) return "integers(0, 16)";

    bool indexes = std::ranges::any_of(usage.accesses, loads, &Usage::Access::index);
    const auto lower = [&](const Term& other) {
        if (other.value(guess.values()) < limit.value(guess.values())) limit = other;
    };
    for (const auto& [index, arrayExtent] : usage.arrayIndices) {
        if (!loads(index) || !guess.isNamed(arrayExtent)) continue;
        indexes = true;
        const Term bound = arrayExtent.largest(guess.values());
        lower(guess.hasRole(bound, Role::Tuned) ? Term() : bound);
    }
    if (!indexes) return std::nullopt;
    for (const Quantity& quantity : guess.quantities) {
        if (quantity.hint == Hint::Bins) lower({{{quantity.name, 1}}});
    }
    const ScalarType type = buffer.element.type.scalar;
    lower({{}, std::exp2(8.0 * sizeOf(type) - (type < ScalarType::UInt8 ? 1 : 0))});
    return fmt::format("integers(0, {})", limit.text());
}

void describeBuffer(const Guess& guess, GuessedData& buffer, const Term& ample) {
    const BufferUse use = useOf(guess, buffer, ample);
    buffer.keys.emplace_back("size", tomlExpression(use.size.text()));
    if (!use.sizeIsKnown) buffer.comment = "size not found, so ample";
    if (!use.reads && !use.atomic) return;
    const std::optional<std::string> fill = indexFill(guess, buffer);
    if (fill && buffer.comment.empty()) buffer.comment = "used as indices";
    buffer.keys.emplace_back("fill", use.reads ? tomlString(fill.value_or("random")) : "0");
    if (use.writes) buffer.keys.emplace_back("access", tomlString("read_write"));
}

void describeSymbol(const Guess& guess, GuessedData& symbol) {
    Polynomial count = Polynomial::number(static_cast<double>(symbol.element.repeats));
    for (const Tokens& extent : symbol.variable.extents) {
        count = count * traceValue(guess.declared, extent, guess.input);
    }
    if (!guess.isNamed(count)) {
        count = Polynomial::number(1);
        symbol.comment = "size not found";
    }
    symbol.keys.emplace_back("size", tomlExpression(count.text()));
    symbol.keys.emplace_back(
        "fill", tomlExpression(symbol.isArray() ? indexFill(guess, symbol).value_or("random")
                                                : symbol.value));
}

void guessSharedBytes(Guess& guess, const std::string& type) {
    const auto element = guess.declared.elementOf({.type = {type}}, true).value_or(ElementType());
    const auto bytes = static_cast<double>(std::max<std::size_t>(element.bytes(), 4));
    const Term threads = guess.threads();
    guess.sharedBytes = (threads * Term{{}, 2 * bytes}).text();
    const std::optional<std::string> launched = launchedSharedBytes(guess);
    if (!launched) {
        guess.notes.emplace_back(
            "Dynamic shared memory is taken to be two elements for each thread. Check that.");
        return;
    }
    // A plain number may have been meant for the source's own block only.
    const bool ignoresBlock =
        guess.hasRole(threads, Role::Tuned) &&
        std::ranges::none_of(Expression(*launched).names(),
                             [&](const std::string& name) { return threads.has(name); });
    guess.sharedBytes =
        ignoresBlock ? fmt::format("max({}, {})", *launched, guess.sharedBytes) : *launched;
}

}  // namespace

void chooseScale(std::span<Guess> launches) {
    double least = 32;
    for (const Guess& guess : launches) {
        for (const GuessedAxis& axis : guess.axes) {
            if (!axis.guarded) least = std::max(least, axis.covered.value(guess.values()));
        }
    }
    for (std::int64_t scale = 1 << 22; static_cast<double>(scale) >= least; scale /= 2) {
        for (Guess& guess : launches) {
            for (Quantity& quantity : guess.quantities) {
                if (quantity.role == Role::Scaled) quantity.value = scale;
            }
        }
        if (std::ranges::all_of(launches, fitsBudget)) return;
    }
}

void guessData(Guess& guess) {
    const Term ample = ampleSize(guess);
    guess.bytes = bytesMoved(guess);
    const Term twoForEachThread = guess.threads() * Term{{}, 2};
    for (GuessedData& each : guess.data) {
        DataType type = each.element.type;
        if (!each.isArray() && !each.isSymbol && each.element.repeats > 1) {
            type.lanes = static_cast<unsigned>(each.element.repeats);
            each.comment = "a struct, passed as a vector";
        }
        const Quantity* named = guess.find(each.value);
        if (named != nullptr && !named->isExtent && named->hint != Hint::Small &&
            std::ranges::none_of(guess.axes, [&](const GuessedAxis& axis) {
                return (axis.extent * axis.block).has(named->name) || axis.covered.has(named->name);
            })) {
            each.value = std::to_string(named->value);
        }
        each.keys = {{"name", tomlString(each.variable.name)}, {"type", tomlString(type.name())}};
        if (each.isSymbol) {
            describeSymbol(guess, each);
        } else if (!each.lanes.empty()) {
            for (std::string& lane : each.lanes) lane = tomlString(lane);
            each.keys.emplace_back("value", tomlList(each.lanes));
        } else if (!each.isArray()) {
            each.keys.emplace_back("value", tomlExpression(each.value));
        } else if (each.variable.isLocal) {
            each.keys.emplace_back("size", tomlExpression(twoForEachThread.text()));
            each.keys.emplace_back("local", "true");
        } else {
            describeBuffer(guess, each, ample);
        }
    }
    if (const auto& type = guess.usage.dynamicShared) guessSharedBytes(guess, *type);
}

}  // namespace hone::guessing
