// What a block's threads do together. `threads` is the block's size, as a constant.

#ifndef SUITE_SORTS_BLOCK_H
#define SUITE_SORTS_BLOCK_H

#include "records.h"

#define ROLLED _Pragma("unroll 1")

// Unrolling keeps a thread's items in registers. On a CPU it would only slow the compiler.
#if HONE_SUBGROUP_SIZE > 1
#define UNROLL _Pragma("unroll")
#else
#define UNROLL ROLLED
#endif

// Runs the statements for each place `at` < count that falls to this thread, as its `item`.
#define EACH_ITEM(threads, most, count, ...)                             \
    do {                                                                 \
        UNROLL for (Count item = 0; item < (most) / (threads); ++item) { \
            if (item * (threads) >= (count)) break;                      \
            const Count at = item * (threads) + HONE_THREAD_X;           \
            if (at < (count)) {                                          \
                __VA_ARGS__;                                             \
            }                                                            \
        }                                                                \
    } while (0)

// For short loops, whose unrolling costs more than it saves.
#define EACH_INDEX(threads, index, count) \
    ROLLED for (Count index = HONE_THREAD_X; index < (count); index += (threads))

// The sum of `own` over the threads before this one. `scratch` has HONE_SUBGROUPS(threads) entries,
// and is free again after the next barrier.
HONE_FUNCTION Count sum_before_thread(Count threads, Count own, HONE_LOCAL Count* scratch) {
#if HONE_SUBGROUP_SIZE > 1
    const Count lane = HONE_THREAD_X % HONE_SUBGROUP_SIZE;
    const Count subgroup = HONE_THREAD_X / HONE_SUBGROUP_SIZE;
    Count before = 0;
    UNROLL for (Count flip = 1; flip < HONE_SUBGROUP_SIZE; flip *= 2) {
        const Count other = hone_whole_subgroup_swap(own, flip);
        if (lane & flip) before += other;
        own += other;
    }
    if (lane == 0) scratch[subgroup] = own;
    hone_barrier();
    return before + hone_subgroup_sum(lane < subgroup ? scratch[lane] : 0u);
#else
    scratch[HONE_THREAD_X] = own;
    hone_barrier();
    if (HONE_THREAD_X == 0)
        for (Count at = 1; at < threads; ++at) scratch[at] += scratch[at - 1];
    hone_barrier();
    return scratch[HONE_THREAD_X] - own;
#endif
}

// Replaces each count by the sum of those before it. Needs a barrier before, and ends with one.
HONE_FUNCTION void counts_to_starts(Count threads, HONE_LOCAL Count* counts, Count length,
                                    HONE_LOCAL Count* scratch) {
    const Count share = (length + threads - 1) / threads;
    const Count begin = HONE_THREAD_X * share, end = min(begin + share, length);
    Count own = 0;
    ROLLED for (Count at = begin; at < end; ++at) own += counts[at];
    Count start = sum_before_thread(threads, own, scratch);
    ROLLED for (Count at = begin; at < end; ++at) {
        const Count count = counts[at];
        counts[at] = start;
        start += count;
    }
    hone_barrier();
}

#endif
