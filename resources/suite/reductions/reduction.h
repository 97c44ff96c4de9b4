// What the reductions share.

#ifndef SUITE_REDUCTION_H
#define SUITE_REDUCTION_H

#include "../for_each.h"

#define SCRATCH HONE_BLOCK_SCRATCH(block_size_x)

// A launch of its own before a kernel whose blocks add to the result.
HONE_KERNEL void clear(Output result) {
    START_KERNEL;
    *result = 0;
}

#endif
