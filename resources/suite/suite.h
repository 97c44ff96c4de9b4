// What the suite's kernels share.

#ifndef SUITE_H
#define SUITE_H

#include <hone/portable.h>

typedef hone_int64 Index;

// Buffers that no other argument overlaps. A compiler may move the loads of an Input above the wait
// in START_KERNEL, so it must be a buffer that no launch writes.
#define Input HONE_GLOBAL const double* HONE_RESTRICT
#define Output HONE_GLOBAL double* HONE_RESTRICT

// Every kernel's first statement. A project that sets `early` also sets starts_early.
#if defined(early) && early
#define START_KERNEL hone_start_early()
#else
#define START_KERNEL ((void)0)
#endif

#endif
