#include "core/measure/helpers.h"

namespace hone {

std::string_view helperSource() {
    return R"(
#ifdef __OPENCL_VERSION__
#define KERNEL __kernel
#define GLOBAL __global
#define EACH_ELEMENT for (unsigned k = 0; k < scan_per_thread; ++k)
#define ELEMENT (get_group_id(0) * scan_per_thread + k) * scan_block + get_local_id(0)
#define atomicMin atomic_min
typedef ulong u64;
#elif on_host
#define KERNEL
#define GLOBAL
#define EACH_ELEMENT for (unsigned k = 0; k < count; ++k)
#define ELEMENT k
#define atomicMin(place, value) (*(place) = (value))
typedef unsigned long long u64;
#else
#define KERNEL extern "C" __global__
#define GLOBAL
#define EACH_ELEMENT for (unsigned k = 0; k < scan_per_thread; ++k)
#define ELEMENT (blockIdx.x * scan_per_thread + k) * scan_block + threadIdx.x
typedef unsigned long long u64;
#endif

#define SCAN(T)                                                                          \
    EACH_ELEMENT {                                                                       \
        const unsigned i = ELEMENT;                                                      \
        const u64 at = first + (i < count ? i : 0);                                      \
        const T sign = (T)1 << (sizeof(T) * 8 - 1);                                      \
        const T bits = ((GLOBAL const T*)data)[at];                                      \
        const T ordered = mode != 2 ? bits : (bits & sign) ? (T)~bits : (T)(bits | sign); \
        const T allowed = mode == 0 ? 0 : ((GLOBAL const T*)span)[at];                   \
        const bool bad = (T)(ordered - ((GLOBAL const T*)low)[at]) > allowed;            \
        if (bad && i < count && i < found) found = i;                                    \
    }

// Lowers report[slot] to the first of `count` elements, from `first` on, that is out of bounds.
KERNEL void hone_scan(GLOBAL const char* data, GLOBAL const char* low, GLOBAL const char* span,
                      u64 first, unsigned count, unsigned width, unsigned mode,
                      GLOBAL unsigned* report, unsigned slot) {
    unsigned found = 0xffffffffu;
    if (width == 4) { SCAN(unsigned) }
    else if (width == 8) { SCAN(u64) }
    else if (width == 2) { SCAN(unsigned short) }
    else { SCAN(unsigned char) }
    if (found != 0xffffffffu && found < ((GLOBAL volatile unsigned*)report)[slot]) {
        atomicMin(report + slot, found);
    }
}

#if !defined(__OPENCL_VERSION__) && !on_host
#ifdef __AMDGCN__
__device__ u64 ticks() { return wall_clock64(); }

// What clock64() counts differs among AMD's processors, so their clock stays unknown.
__device__ float processorMhz(unsigned) { return -1; }
#else
__device__ u64 ticks() {
    u64 time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

__device__ u64 nextTick(u64 after) {
    u64 time;
    while ((time = ticks()) <= after) {}
    return time;
}

__device__ float processorMhz(unsigned ticksPerMs) {
    const u64 start = nextTick(ticks());
    const long long startCycles = clock64();
    const u64 end = nextTick(start + ticksPerMs / 500);
    return 1e-3f * ticksPerMs * (clock64() - startCycles) / (end - start);
}
#endif

// Holds the stream until the host has enqueued what follows, for 50 ms at most. Stores the
// processor's clock in MHz, -1 if that is unknown, or 0 if it gave up.
KERNEL void hone_gate(const volatile unsigned* released, unsigned ticket, unsigned ticksPerMs,
                      float* clock) {
    const u64 start = ticks();
    const float mhz = processorMhz(ticksPerMs);
    bool open;
    while (!(open = (int)(*released - ticket) >= 0) && ticks() - start < 50ull * ticksPerMs) {}
    *clock = open ? mhz : 0;
}

KERNEL void hone_nothing() {}
#endif
)";
}

}  // namespace hone
