// What the stencils share.

#ifndef SUITE_STENCILS_H
#define SUITE_STENCILS_H

#include "../suite.h"

// A buffer that some launch writes. Without `restrict`, its loads stay behind START_KERNEL.
#define Field HONE_GLOBAL double*

#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

// For data that a rep touches once. `streaming` asks the cache to drop it first, which leaves room
// for what neighbours read again.
#if HONE_CUDA && defined(streaming) && streaming
#define load_once(address) __ldcs(address)
#define store_once(address, value) __stcs(address, value)
#else
#define load_once(address) (*(address))
#define store_once(address, value) ((void)(*(address) = (value)))
#endif

// fetch_to_cache() starts a load whose value is wanted later. keep_in_register() stops the compiler
// from working a number out anew in each turn of a loop, as it does when registers are scarce.
#if HONE_CUDA
#define fetch_to_cache(address) asm volatile("prefetch.global.L2 [%0];" ::"l"(address))
#define keep_in_register(number) asm volatile("" : "+r"(number))
#else
#define fetch_to_cache(address) ((void)0)
#define keep_in_register(number) ((void)0)
#endif

#endif
