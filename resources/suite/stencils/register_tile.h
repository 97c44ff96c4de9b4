// A block keeps a tile of a square in registers for several time steps. Each step spoils one more
// cell along the tile's inner edges, so tiles overlap, and each stores only the part that it owns.
//   side           cells along the square; a macro, so that borders fall on known registers
//   depth          the most steps of a launch
//   rows, columns  a thread's patch of the tile
// block_size_x divides 32. The grid has max(ceil((side - 2 depth) / (extent - 2 depth)), 1) tiles
// along an axis on which a tile has `extent` cells.

#ifndef SUITE_REGISTER_TILE_H
#define SUITE_REGISTER_TILE_H

#include "stencils.h"

#define AREA ((Index)side * side)
#define PATCH_CELLS (rows * columns)
#define TILE_THREADS (block_size_x * block_size_y)
#define TILE_COLUMNS (block_size_x * columns)
#define TILE_ROWS (block_size_y * rows)

// Where in its patch a thread holds the square's last row or column, if it does.
#define LAST_ROW (((side < TILE_ROWS ? side : TILE_ROWS) - 1) % rows)
#define LAST_COLUMN (((side < TILE_COLUMNS ? side : TILE_COLUMNS) - 1) % columns)

// Starts a kernel's declaration. With small patches, a multiprocessor's registers hold 512 threads.
#define TILE_KERNEL(is_small) \
    HONE_KERNEL void HONE_LAUNCH_BOUNDS_RESIDENT(TILE_THREADS, (is_small) ? 512 / TILE_THREADS : 1)

// Comes before a branch that decides which barrier is next. Without it PoCL 3.1 runs the first
// thread apart, and then moves the others' values with vector instructions that are misaligned.
#if HONE_SUBGROUP_SIZE == 1
#define barrier_on_cpu() hone_barrier()
#else
#define barrier_on_cpu() ((void)0)
#endif

#define EACH_CELL(r, c) UNROLLED(r, rows) UNROLLED(c, columns)

typedef double Cells[rows][columns];

// Along one axis: a thread's first cell, and the cells that its tile owns.
typedef struct {
    int first, begin, end;
} Span;

typedef struct {
    Span down, across;
} Patch;

// The last tile moves back to end with the square.
HONE_FUNCTION Span span_of(int tile, int tiles, int extent, int offset) {
    const int step = extent - 2 * depth;
    const Span span = {max(min(tile * step, side - extent), 0) + offset,
                       tile == 0 ? 0 : tile * step + depth,
                       tile == tiles - 1 ? side : (tile + 1) * step + depth};
    return span;
}

HONE_FUNCTION Patch own_patch() {
    const Patch patch = {
        span_of(HONE_BLOCK_Y, HONE_GRID_SIZE_Y, TILE_ROWS, HONE_THREAD_Y * rows),
        span_of(HONE_BLOCK_X, HONE_GRID_SIZE_X, TILE_COLUMNS, HONE_THREAD_X * columns)};
    return patch;
}

HONE_FUNCTION bool in_square(Patch patch, int r, int c) {
    const bool has_row = side >= TILE_ROWS || patch.down.first + r < side;
    const bool has_column = side >= TILE_COLUMNS || patch.across.first + c < side;
    return has_row && has_column;
}

// Between launches a row is `dealt` into `columns` piles, so that threads side by side touch
// addresses side by side.
HONE_FUNCTION Index top_of_column(Patch patch, int c, bool dealt) {
    const hone_uint32 column = patch.across.first + c;
    const int pile = column % columns;
    const int in_row = pile * (side / columns) + min(pile, side % columns) + column / columns;
    return (Index)patch.down.first * side + (dealt ? in_row : column);
}

HONE_FUNCTION void load_column(Cells cells, const Field field, Patch patch, int c, bool dealt) {
    const Field column = field + top_of_column(patch, c, dealt);
    UNROLLED(r, rows) cells[r][c] = in_square(patch, r, c) ? column[(Index)r * side] : 0;
}

HONE_FUNCTION void load_patch(Cells cells, const Field field, Patch patch, bool dealt) {
    UNROLLED(c, columns) load_column(cells, field, patch, c, dealt);
}

// A bit for each of a thread's `count` rows or columns.
HONE_FUNCTION hone_uint32 owned_bits(Span span, int count, int margin) {
    const int begin = hone_clamp(max(span.begin, margin) - span.first, 0, count);
    const int end = hone_clamp(min(span.end, side - margin) - span.first, begin, count);
    return (1u << end) - (1u << begin);
}

// Leaves out `margin` cells along the square's borders.
HONE_FUNCTION void store_patch(Field field, Cells cells, Patch patch, bool dealt, int margin) {
    const hone_uint32 owned_rows = owned_bits(patch.down, rows, margin);
    const hone_uint32 owned_columns = owned_bits(patch.across, columns, margin);
    UNROLLED(c, columns) {
        const hone_uint32 owned = owned_columns >> c & 1 ? owned_rows : 0;
        Field column = field + top_of_column(patch, c, dealt);
        UNROLLED(r, rows) {
            if (owned >> r & 1) column[(Index)r * side] = cells[r][c];
        }
    }
}

// The value of the thread at a distance of -1 or 1 along x.
#define HAS_SHUFFLES (HONE_PTX || HONE_HIP)
#if HONE_CUDA
#define shuffled(value, distance) \
    ((distance) < 0 ? __shfl_up_sync(~0u, value, 1) : __shfl_down_sync(~0u, value, 1))
#elif HONE_HIP
#define shuffled(value, distance) ((distance) < 0 ? __shfl_up(value, 1) : __shfl_down(value, 1))
#elif HONE_PTX
HONE_FUNCTION double shuffled(double value, int distance) {
    const int lane = HONE_LANE + distance;
    uint low = as_uint2(value).x, high = as_uint2(value).y;
    __asm__ __volatile__("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(low) : "r"(lane));
    __asm__ __volatile__("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(high) : "r"(lane));
    return as_double((uint2)(low, high));
}
#endif

// One row and one column of each patch. A barrier must part an offer from the reads before and
// after it. At a tile's edge a read gives some other cell's value.
typedef struct {
    double row[block_size_y][columns][block_size_x];
#if !HAS_SHUFFLES
    double column[block_size_y][rows][block_size_x];
#endif
} Edges;

HONE_FUNCTION void offer_row(HONE_LOCAL Edges* edges, Cells cells, int r) {
    UNROLLED(c, columns) edges->row[HONE_THREAD_Y][c][HONE_THREAD_X] = cells[r][c];
}

HONE_FUNCTION void offer_column(HONE_LOCAL Edges* edges, Cells cells, int c) {
#if !HAS_SHUFFLES
    UNROLLED(r, rows) edges->column[HONE_THREAD_Y][r][HONE_THREAD_X] = cells[r][c];
#endif
}

// For north_of and west_of.
HONE_FUNCTION void offer_last(HONE_LOCAL Edges* edges, Cells cells) {
    offer_row(edges, cells, rows - 1);
    offer_column(edges, cells, columns - 1);
}

// For south_of and east_of.
HONE_FUNCTION void offer_first(HONE_LOCAL Edges* edges, Cells cells) {
    offer_row(edges, cells, 0);
    offer_column(edges, cells, 0);
}

HONE_FUNCTION double from_row(HONE_LOCAL Edges* edges, int c, int distance) {
    return edges
        ->row[hone_clamp((int)HONE_THREAD_Y + distance, 0, block_size_y - 1)][c][HONE_THREAD_X];
}

HONE_FUNCTION double from_column(HONE_LOCAL Edges* edges, double offered, int r, int distance) {
#if HAS_SHUFFLES
    return shuffled(offered, distance);
#else
    return edges->column[HONE_THREAD_Y][r][(HONE_THREAD_X + distance) % block_size_x];
#endif
}

// A cell's neighbours. The whole block must make the same calls.
HONE_FUNCTION double north_of(HONE_LOCAL Edges* last, Cells cells, int r, int c) {
    return r > 0 ? cells[r - 1][c] : from_row(last, c, -1);
}

HONE_FUNCTION double south_of(HONE_LOCAL Edges* first, Cells cells, int r, int c) {
    return r < rows - 1 ? cells[r + 1][c] : from_row(first, c, 1);
}

HONE_FUNCTION double west_of(HONE_LOCAL Edges* last, Cells cells, int r, int c) {
    return c > 0 ? cells[r][c - 1] : from_column(last, cells[r][columns - 1], r, -1);
}

HONE_FUNCTION double east_of(HONE_LOCAL Edges* first, Cells cells, int r, int c) {
    return c < columns - 1 ? cells[r][c + 1] : from_column(first, cells[r][0], r, 1);
}

#endif
