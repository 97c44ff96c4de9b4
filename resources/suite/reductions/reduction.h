// What the reductions share.

#ifndef SUITE_REDUCTION_H
#define SUITE_REDUCTION_H

#include "../for_each.h"

#define SCRATCH HONE_BLOCK_SCRATCH(block_size_x)

// True in the block that comes last, which then sees what thread 0 of each other has written.
// `finished` starts as 0, and is left so. `verdict` is one shared int.
HONE_FUNCTION bool is_last_block(HONE_GLOBAL int* finished, HONE_LOCAL int* verdict) {
    if (HONE_THREAD_X == 0) {
        hone_fence();
        *verdict = hone_atomic_add(finished, 1) == (int)HONE_GRID_SIZE_X - 1;
        hone_fence();
        if (*verdict) *finished = 0;
    }
    hone_barrier();
    return *verdict;
}

#endif
