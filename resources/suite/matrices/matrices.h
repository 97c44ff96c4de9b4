// What the matrix kernels share.

#ifndef SUITE_MATRICES_H
#define SUITE_MATRICES_H

#include "../suite.h"

// Buffers whose accesses must stay where they are written: after START_KERNEL, or before a barrier.
#define Source HONE_GLOBAL const double*
#define Target HONE_GLOBAL double*

// A loop over an array that is to stay in registers.
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

// start_copy() starts a copy to shared memory, or stores 0 there if not `inside`. start_pair_copy()
// copies the first `count` of an aligned pair, and clears the rest. close_copies() ends a batch,
// and await_copies(open) waits for all of the thread's batches but the latest `open`.
#if HONE_CUDA_ARCH >= 800
HONE_FUNCTION void start_copy(double* to, Source from, bool inside) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
                 :
                 : "r"((hone_uint32)__cvta_generic_to_shared(to)), "l"(from), "r"(inside ? 8 : 0)
                 : "memory");
}
HONE_FUNCTION void start_pair_copy(double* to, Source from, int count) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                 :
                 : "r"((hone_uint32)__cvta_generic_to_shared(to)), "l"(from), "r"(8 * count)
                 : "memory");
}
#define close_copies() asm volatile("cp.async.commit_group;" ::: "memory")
#define await_copies(open) asm volatile("cp.async.wait_group %0;" ::"n"(open) : "memory")
#else
HONE_FUNCTION void start_copy(HONE_LOCAL double* to, Source from, bool inside) {
    *to = inside ? *from : 0;
}
HONE_FUNCTION void start_pair_copy(HONE_LOCAL double* to, Source from, int count) {
    start_copy(to, from, count > 0);
    start_copy(to + 1, from + 1, count > 1);
}
#define close_copies() ((void)0)
#define await_copies(open) ((void)0)
#endif

// A warp, which here is any 32 consecutive threads, holds sums in patches of 16 x 8. A thread has
// four of each patch, at these places.
#define QUAD ((int)HONE_THREAD_X % 32 / 4)
#define IN_QUAD ((int)HONE_THREAD_X % 4)
#define PATCH_ROW(sum) (QUAD + (sum) / 2 * 8)
#define PATCH_COLUMN(sum) (2 * IN_QUAD + (sum) % 2)

#define HAS_TENSOR_CORES (HONE_CUDA_ARCH >= 800)
#if HAS_TENSOR_CORES
// Adds a product of depth 8 to a patch. Each thread of a quad supplies two of the 8 depths, the
// same in every quad: a[2 * depth + half] is of row QUAD + 8 * half, and b[depth] of column QUAD.
HONE_FUNCTION void multiply_patch(double* sums, const double* a, const double* b) {
#if HONE_CUDA_ARCH >= 900
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
        : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#else
    UNROLLED(part, 4) {
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
            : "+d"(sums[part % 2 * 2]), "+d"(sums[part % 2 * 2 + 1])
            : "d"(a[part]), "d"(b[part / 2]));
    }
#endif
}
#endif

#endif
