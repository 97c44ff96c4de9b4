#pragma once

#include <memory>
#include <optional>

#include "core/space/space.h"

namespace hone {

/// What came of a configuration: one cost for each objective, lower being better (an objective to
/// maximise is negated). Empty for a failure, and for a result that breaks a limit.
using Costs = std::vector<double>;

struct Observation {
    Configuration configuration;
    Costs costs;
};

/// Results from another device, size or source. They may cover any part of the space, and break its
/// constraints.
using Prior = std::vector<Observation>;

/// Proposes configurations while others are pending, and knows nothing of devices.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// A configuration that was neither proposed nor told before. Nothing means: wait for the
    /// pending ones, or, with none pending, the search is over.
    virtual std::optional<Configuration> ask() = 0;
    /// Results come in any order, and may be for configurations that were never proposed.
    virtual void tell(const Configuration& configuration, const Costs& costs) = 0;
    /// Whether results change later proposals, so that asking far ahead would hurt.
    [[nodiscard]] virtual bool learns() const = 0;
    /// Why it ended before the space and the budget did, as a sentence.
    [[nodiscard]] virtual std::string ending() const { return {}; }
    /// If it stops by itself: after how many more results, should none of them gain.
    [[nodiscard]] virtual std::optional<std::uint64_t> patienceLeft() const { return {}; }
};

/// The budget of a search that may be cut short at any time, so that its order matters.
inline constexpr std::uint64_t openEnded = 1'000'000'000;

struct SearchOptions {
    std::string strategy = "auto";
    std::uint64_t seed = 0;
    /// The most configurations that will be tried. The caller enforces it. Anything from
    /// `openEnded` up means the same. Without one, `auto` decides when to stop.
    std::optional<std::uint64_t> budget;
    /// The length of Costs.
    std::size_t objectives = 1;
    /// How many proposals the caller keeps pending.
    std::size_t inFlight = 1;
    /// They guide the search, but count as neither proposed nor told.
    std::vector<Prior> priors;
};

std::vector<std::string> strategyNames();

/// Throws InputError for an unknown name.
std::unique_ptr<Strategy> makeStrategy(const Space& space, const SearchOptions& options);

/// Proposes these, in order, once each.
std::unique_ptr<Strategy> makeListStrategy(std::vector<Configuration> configurations);

}  // namespace hone
