#pragma once

#include "core/search/strategy.h"

/// The strategies whose proposals depend on results.
namespace hone::search {

std::unique_ptr<Strategy> makeModelSearch(const Space& space, const SearchOptions& options);
std::unique_ptr<Strategy> makeGenetic(const Space& space, const SearchOptions& options);
std::unique_ptr<Strategy> makeAnnealing(const Space& space, const SearchOptions& options);
std::unique_ptr<Strategy> makeLocal(const Space& space, const SearchOptions& options);

}  // namespace hone::search
