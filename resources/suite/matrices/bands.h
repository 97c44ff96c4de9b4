// Products of an n x n matrix with vectors. A block holds a band of whole rows in registers, so one
// reading serves the sums along the rows and those down the columns.
//   columns   of each row for a thread: n / block_size_x, rounded up
//   rows      of a band, as far as registers allow

#ifndef SUITE_BANDS_H
#define SUITE_BANDS_H

#include "matrices.h"

#define BAND (rows * columns <= 32 ? rows : columns < 32 ? 32 / columns : 1)
#define PARTS HONE_SUBGROUPS(block_size_x)
#define BAND_KERNEL HONE_KERNEL void HONE_LAUNCH_BOUNDS(block_size_x)
#define EACH_BAND(first, n) \
    for (int first = HONE_BLOCK_X * BAND; first < (n); first += HONE_GRID_SIZE_X * BAND)
#define COLUMN(c) ((int)HONE_THREAD_X + (c)*block_size_x)

// A thread's share of a row or vector. It is 0 beyond the end.
typedef struct {
    double at[columns];
} Share;

HONE_FUNCTION Share load_vector(Source vector, int length) {
    Share own;
    UNROLLED(c, columns) own.at[c] = COLUMN(c) < length ? vector[COLUMN(c)] : 0;
    return own;
}

// The rows after the last are 0.
HONE_FUNCTION void load_band(Share* band, Source matrix, int first, int n) {
    UNROLLED(r, BAND) band[r] = load_vector(matrix + (Index)(first + r) * n, first + r < n ? n : 0);
}

HONE_FUNCTION void add_scaled(Share* sum, double factor, const Share* term) {
    UNROLLED(c, columns) sum->at[c] += factor * term->at[c];
}

HONE_FUNCTION void add_atomically(Target vector, const Share* own, int n) {
    UNROLLED(c, columns) if (COLUMN(c) < n) hone_atomic_add(vector + COLUMN(c), own->at[c]);
}

// Gives thread r < BAND the product of row r with the vector. `parts` has BAND * PARTS elements,
// and needs a barrier before its next use.
HONE_FUNCTION double multiply_band(const Share* band, const Share* vector,
                                   HONE_LOCAL double* parts) {
    double sums[BAND];
    UNROLLED(r, BAND) {
        sums[r] = 0;
        UNROLLED(c, columns) sums[r] += band[r].at[c] * vector->at[c];
    }
    UNROLLED(r, BAND) sums[r] = hone_whole_subgroup_sum(sums[r]);
    if (HONE_THREAD_X % HONE_SUBGROUP_SIZE == 0)
        UNROLLED(r, BAND) parts[HONE_THREAD_X / HONE_SUBGROUP_SIZE * BAND + r] = sums[r];
    hone_barrier();
    double total = 0;
    if (HONE_THREAD_X < BAND)
        for (int part = 0; part < PARTS; ++part) total += parts[part * BAND + HONE_THREAD_X];
    return total;
}

// Whether multiply_band() gave this thread the product of a row of the matrix.
HONE_FUNCTION bool has_row(int first, int n) {
    return HONE_THREAD_X < BAND && first + (int)HONE_THREAD_X < n;
}

#endif
