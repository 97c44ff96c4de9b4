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

#endif
