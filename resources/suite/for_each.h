// A loop over independent elements, laid out on the grid as these parameters say:
//   width      consecutive elements that a thread takes at once
//   resident   threads of a multiprocessor, which then stride over the loop; 0 for no striding
//   as_lambda  the body goes through a C++ lambda and a function template
//   cached_inputs, cached_outputs   how many arrays stay in the cache; see load_input

#ifndef SUITE_FOR_EACH_H
#define SUITE_FOR_EACH_H

#include "suite.h"

#ifndef width
#define width 1
#endif
#ifndef resident
#define resident 0
#endif

// Starts a kernel, and says that these buffers are aligned, so that neighbouring accesses merge.
#if HONE_OPENCL || width == 1
#define START_LOOP(...) START_KERNEL
#else
template <class... Element>
HONE_FUNCTION void assume_aligned(Element* __restrict__&... buffers) {
    ((buffers = (Element*)__builtin_assume_aligned(buffers, 16)), ...);
}
#define START_LOOP(...) \
    START_KERNEL;       \
    assume_aligned(__VA_ARGS__)
#endif

// Arrays that together overflow the cache push one another out, until none is found there. So a
// kernel may rank its inputs and its outputs from 0, and only the first `cached_inputs` and
// `cached_outputs` keep their place. The cache is asked to drop the others first.
#if HONE_CUDA && defined(cached_inputs)
#define load_input(rank, element) ((rank) < cached_inputs ? (element) : __ldcs(&(element)))
#define load_output(rank, element) ((rank) < cached_outputs ? (element) : __ldcs(&(element)))
#define store_output(rank, element, value) \
    ((rank) < cached_outputs ? (void)((element) = (value)) : __stcs(&(element), value))
#else
#define load_input(rank, element) (element)
#define load_output(rank, element) (element)
#define store_output(rank, element, value) ((void)((element) = (value)))
#endif

// It counts blocks so that no compiler unrolls it, which takes a slow division in 64 bits.
#if resident
#define EACH_PIECE(end)                                                           \
    Index piece;                                                                  \
    for (hone_uint32 block = HONE_BLOCK_X;                                        \
         (piece = ((Index)block * block_size_x + HONE_THREAD_X) * width) < (end); \
         block += HONE_GRID_SIZE_X)
#else
#define EACH_PIECE(end) const Index piece = (Index)HONE_INDEX64_X * width;
#endif

// Runs the statements that follow `end` for begin <= i < end. The grid covers 0 <= i < end.
#ifdef as_lambda
template <class Body>
HONE_FUNCTION void for_all(Index begin, Index end, Body body) {
    const Index i = (Index)HONE_INDEX64_X;
    if (i >= begin && i < end) body(i);
}
#define FOR_RANGE(i, begin, end, ...) for_all(begin, end, [=](Index i) { __VA_ARGS__; })
#else
#define FOR_RANGE(i, begin, end, ...)                                                            \
    do {                                                                                         \
        EACH_PIECE(end) {                                                                        \
            if (piece >= (begin) && piece + width <= (end)) {                                    \
                for (int lane = 0; lane < width; ++lane) {                                       \
                    const Index i = piece + lane;                                                \
                    __VA_ARGS__;                                                                 \
                }                                                                                \
            } else if (width > 1) {                                                              \
                for (Index i = max(piece, (Index)(begin)); i < min(piece + width, (Index)(end)); \
                     ++i) {                                                                      \
                    __VA_ARGS__;                                                                 \
                }                                                                                \
            }                                                                                    \
        }                                                                                        \
    } while (0)
#endif
#define FOR_EACH(i, end, ...) FOR_RANGE(i, 0, end, __VA_ARGS__)

#endif
