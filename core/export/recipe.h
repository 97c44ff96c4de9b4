#pragma once

#include "core/export/best_choices.h"

namespace hone {

/// What it takes, beside the source, to compile a configuration as it was tuned.
struct Recipe {
    /// Lines to put before the source.
    std::string defines;
    std::vector<std::string> options;
    /// The source names grid_size_x/y/z, which depend on the size that is launched.
    bool needsGrid = false;
};

/// From the project that is stored with the run; an imported run has only its parameters.
Recipe recipeOf(const Store& store, const BestChoice& choice);

}  // namespace hone
