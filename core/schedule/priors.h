#pragma once

#include "core/search/strategy.h"
#include "core/store/store.h"

namespace hone {

/// What the latest other runs of the same kernel found, on any device, size or source, in the
/// positions of this run's parameters. Results with a value that it lacks are left out.
std::vector<Prior> findPriors(const Store& store, const Run& run);

}  // namespace hone
