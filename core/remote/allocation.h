#pragma once

#include <vector>

#include "core/project/language.h"
#include "core/schedule/control.h"

namespace hone {

struct Allocation {
    /// Every GPU that runs the language or, with none, one processor of each node.
    std::vector<std::string> devices;
    /// The nodes that were left out, and why.
    std::vector<std::string> notes;
};

/// Of the Slurm job that this process is in. Throws InputError outside one.
Allocation findAllocation(Language language, Control& control);

}  // namespace hone
