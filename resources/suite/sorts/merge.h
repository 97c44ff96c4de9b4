// One pass of a merge sort, in which each record finds its own place.

#ifndef SUITE_SORTS_MERGE_H
#define SUITE_SORTS_MERGE_H

#include "records.h"

// Where keys[at] goes when sorted runs, of a length that is a power of two, merge in pairs.
#define DEFINE_MERGED_PLACE(name, space)                                                   \
    HONE_FUNCTION Count name(space const double* keys, Count at, Count run, Count count) { \
        const double key = keys[at];                                                       \
        const Count other_run = (at & ~(run - 1)) ^ run;                                   \
        const bool after_equals = other_run < at;                                          \
        Count low = other_run, high = min(other_run + min(run, count), count);             \
        while (low < high) {                                                               \
            const Count middle = (low + high) / 2;                                         \
            if (after_equals ? keys[middle] <= key : keys[middle] < key)                   \
                low = middle + 1;                                                          \
            else                                                                           \
                high = middle;                                                             \
        }                                                                                  \
        return (at & ~run) + (low - other_run);                                            \
    }
DEFINE_MERGED_PLACE(merged_place, HONE_GLOBAL)
DEFINE_MERGED_PLACE(merged_place_in_shared, HONE_LOCAL)

HONE_FUNCTION void merge_record(Records to, Records from, Count at, Count run, Count count) {
    const Count place = merged_place(from.keys, at, run, count);
    to.keys[place] = from.keys[at];
    if (pairs) to.values[place] = from.values[at];
}

#endif
