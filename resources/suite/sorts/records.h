// What is sorted: keys that are not NaN, each with a value if `pairs` is set. A sort moves them to
// and fro between its slice of the caller's buffers and two spare ones.

#ifndef SUITE_SORTS_RECORDS_H
#define SUITE_SORTS_RECORDS_H

#include "../suite.h"

// A place within one slice, or a number of records.
typedef hone_uint32 Count;

#define ENDLESS hone_double_from_bits(0x7ff0000000000000)  // NVRTC has no INFINITY

typedef struct {
    HONE_GLOBAL double* keys;
    HONE_GLOBAL double* values;
} Records;

// The first arguments of every kernel. `moves` says how often the records have changed buffers.
#define RECORD_ARGUMENTS                                                                  \
    HONE_GLOBAL double *keys, HONE_GLOBAL double *values, HONE_GLOBAL double *spare_keys, \
        HONE_GLOBAL double *spare_values, Index slice, Count moves
#define RECORDS_AFTER(moves) \
    ((moves) % 2 ? records_from(spare_keys, spare_values, 0) : records_from(keys, values, slice))

HONE_FUNCTION Records records_from(HONE_GLOBAL double* keys, HONE_GLOBAL double* values,
                                   Index first) {
    const Records records = {keys + first, pairs ? values + first : values};
    return records;
}

#endif
