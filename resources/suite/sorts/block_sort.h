// Sorts up to `capacity` keys in shared memory. They are dealt into bins of equal width between the
// least and the greatest, and ranked within each. If that crowds a bin, they are merged instead.

#ifndef SUITE_SORTS_BLOCK_SORT_H
#define SUITE_SORTS_BLOCK_SORT_H

#include "block.h"
#include "merge.h"

#define MOST_BINS (capacity / 8 * 7)
#define MOST_IN_BIN 48

typedef struct {
    double sorted[capacity];
    double extremes[HONE_BLOCK_SCRATCH(MOST_THREADS)];
    Count bins[MOST_BINS];
    Count sums[HONE_SUBGROUPS(MOST_THREADS)];
    Count crowded;
} SortSpace;

// No key lies outside them. If either is ENDLESS, the sort finds both itself.
typedef struct {
    double least, greatest;
} Bounds;

HONE_FUNCTION Bounds find_bounds(Count threads, const double* key, Count count,
                                 HONE_LOCAL double* scratch) {
    double least = ENDLESS, greatest = -ENDLESS;
    EACH_ITEM(threads, capacity, count, {
        least = key[item] < least ? key[item] : least;
        greatest = key[item] > greatest ? key[item] : greatest;
    });
    const Bounds bounds = {hone_block_min(least, scratch), hone_block_max(greatest, scratch)};
    return bounds;
}

// Never falls as the key rises. Where the range is empty or infinite, fmin turns the NaNs that
// result into the last bin, which keeps that true.
HONE_FUNCTION Count bin_of(double key, double least, double scale, Count last_bin) {
    return (Count)fmin((key - least) * scale, (double)last_bin);
}

// Leaves the bins' starts in space->bins, and in `place` each key's bin << 16 | its turn there.
HONE_FUNCTION void deal_into_bins(Count threads, const double* key, Count* place, Count count,
                                  Bounds bounds, HONE_LOCAL SortSpace* space) {
    // An odd share for each thread spreads the scan over the banks. The last entry ends the bins.
    const Count entries =
        threads * min((3 * count / 2 / threads) | 1, (MOST_BINS / threads - 1) | 1);
    EACH_INDEX(threads, bin, entries) {
        space->bins[bin] = 0;
    }
    if (HONE_THREAD_X == 0) space->crowded = 0;

    if (bounds.least == ENDLESS || bounds.greatest == ENDLESS)
        bounds = find_bounds(threads, key, count, space->extremes);
    const double scale = (entries - 1) / (bounds.greatest - bounds.least);
    hone_barrier();

    EACH_ITEM(threads, capacity, count, {
        const Count bin = bin_of(key[item], bounds.least, scale, entries - 2);
        const Count turn = hone_atomic_add(&space->bins[bin], 1u);
        if (turn == MOST_IN_BIN) space->crowded = 1;
        place[item] = bin << 16 | turn;
    });
    hone_barrier();
    counts_to_starts(threads, space->bins, entries, space->sums);
}

// Keys that are equal keep the order of their turns.
HONE_FUNCTION Count rank_in_bin(HONE_LOCAL const double* bin, Count size, Count turn, double key) {
    Count rank = 0;
    ROLLED for (Count other = 0; other + 1 < size; ++other) {
        rank += other < turn ? bin[other] <= key : bin[other + 1] < key;
    }
    return rank;
}

// Each thread brings its items' keys, and learns their places in space->sorted, which is ready to
// read on return.
HONE_FUNCTION void sort_in_block(Count threads, const double* key, Count* place, Count count,
                                 Bounds bounds, HONE_LOCAL SortSpace* space) {
    HONE_LOCAL double* sorted = space->sorted;
    deal_into_bins(threads, key, place, count, bounds, space);
    const bool crowded = space->crowded;
    if (crowded) {
        EACH_ITEM(threads, capacity, count, place[item] = at);
    } else {
        EACH_ITEM(threads, capacity, count, {
            const Count bin = place[item] >> 16, turn = place[item] & 255;
            const Count start = space->bins[bin];
            sorted[start + turn] = key[item];
            place[item] = start << 16 | (space->bins[bin + 1] - start) << 8 | turn;
        });
    }
    hone_barrier();
    if (!crowded) {
        EACH_ITEM(threads, capacity, count, {
            const Count start = place[item] >> 16, size = place[item] >> 8 & 255;
            place[item] = start + rank_in_bin(sorted + start, size, place[item] & 255, key[item]);
        });
    }
    for (Count run = crowded ? 1 : count;; run *= 2) {
        hone_barrier();
        EACH_ITEM(threads, capacity, count, sorted[place[item]] = key[item]);
        hone_barrier();
        if (run >= count) break;
        EACH_ITEM(threads, capacity, count,
                  place[item] = merged_place_in_shared(sorted, place[item], run, count));
    }
}

#endif
