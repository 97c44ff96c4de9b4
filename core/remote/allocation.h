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

/// The nodes of the Slurm job that this process is in, as "slurm:node1"; none outside a job.
std::vector<std::string> allocatedPlaces(const Control& control);

/// Of that job. Throws InputError outside one.
Allocation findAllocation(Language language, Control& control);

}  // namespace hone
