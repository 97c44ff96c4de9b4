#pragma once

#include "core/compare/showing.h"

namespace hone {

/// The repeats of one kernel and problem on both sides, the latest first. One side may be empty.
struct Pairing {
    std::span<const Showing> before;
    std::span<const Showing> after;
};

/// One change for each pairing, and one for each configuration where those are compared.
std::vector<Change> judgePairings(std::span<const Pairing> pairings, const CompareOptions& options);

}  // namespace hone
