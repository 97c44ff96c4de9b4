// SPDX-License-Identifier: MIT
// Sums, minima and maxima of 32- and 64-bit numbers over a sub-group or a block, of any size.
// All of its threads must make the call, and all get the result.

#ifndef HONE_PORTABLE_REDUCTIONS_H
#define HONE_PORTABLE_REDUCTIONS_H

#include <hone/portable/threads.h>

#define hone_subgroup_sum(value) hone_reduce_subgroup_(value, HONE_SUM_)
#define hone_subgroup_min(value) hone_reduce_subgroup_(value, HONE_MIN_)
#define hone_subgroup_max(value) hone_reduce_subgroup_(value, HONE_MAX_)

// For a sub-group that has all its lanes: its sum, and the value of the lane whose number differs
// in the bits of `flip`.
#define hone_whole_subgroup_sum(value) hone_reduce_lanes_(value, HONE_SUM_, HONE_SUBGROUP_SIZE)
#define hone_whole_subgroup_swap(value, flip) hone_swap_(value, flip, HONE_SUBGROUP_SIZE)

// `scratch` is a shared array of HONE_BLOCK_SCRATCH(threads) elements of the value's type. The next
// reduction may use it again without a barrier.
#define HONE_BLOCK_SCRATCH(threads) (HONE_SUBGROUPS(threads) + 1)
#define hone_block_sum(value, scratch) hone_reduce_block_(value, scratch, HONE_SUM_)
#define hone_block_min(value, scratch) hone_reduce_block_(value, scratch, HONE_MIN_)
#define hone_block_max(value, scratch) hone_reduce_block_(value, scratch, HONE_MAX_)

#define HONE_SUM_ 0
#define HONE_MIN_ 1
#define HONE_MAX_ 2
#define HONE_COMBINE_(how, a, b) \
    ((how) == HONE_SUM_ ? (a) + (b) : (how) == HONE_MIN_ ? min(a, b) : max(a, b))

// The value of the lane whose number differs in the bits of `flip`. The first `lanes` take part.
#define HONE_LANE_MASK_(lanes) (~0u >> (32 - (lanes)))
#if HONE_CUDA
#define hone_swap_(value, flip, lanes) __shfl_xor_sync(HONE_LANE_MASK_(lanes), value, flip)
#elif HONE_HIP
#define hone_swap_(value, flip, lanes) __shfl_xor(value, flip, HONE_SUBGROUP_SIZE)
#elif HONE_PTX
#define HONE_DEFINE_SWAP_(type)                                               \
    HONE_OVERLOADED type hone_swap_(type value_, uint flip_, uint lanes_) {   \
        union {                                                               \
            type whole_;                                                      \
            uint words_[sizeof(type) / 4];                                    \
        } both_;                                                              \
        both_.whole_ = value_;                                                \
        for (uint at_ = 0; at_ < sizeof(type) / 4; ++at_) {                   \
            uint word_ = both_.words_[at_];                                   \
            __asm__ __volatile__("shfl.sync.bfly.b32 %0, %0, %1, 31, %2;"     \
                                 : "+r"(word_)                                \
                                 : "r"(flip_), "r"(HONE_LANE_MASK_(lanes_))); \
            both_.words_[at_] = word_;                                        \
        }                                                                     \
        return both_.whole_;                                                  \
    }
HONE_FOR_NUMBERS_(HONE_DEFINE_SWAP_)
#else
#define hone_swap_(value, flip, lanes) (value)
#endif

// Over the first `lanes_` of a sub-group. Where some are missing, only lane 0 meets all the others.
#define HONE_DEFINE_REDUCE_LANES_(type)                                                     \
    HONE_OVERLOADED type hone_reduce_lanes_(type value_, int how_, hone_uint32 lanes_) {    \
        if (lanes_ >= HONE_SUBGROUP_SIZE) {                                                 \
            for (int flip_ = HONE_SUBGROUP_SIZE / 2; flip_ > 0; flip_ /= 2) {               \
                const type other_ = hone_swap_(value_, flip_, HONE_SUBGROUP_SIZE);          \
                value_ = HONE_COMBINE_(how_, value_, other_);                               \
            }                                                                               \
            return value_;                                                                  \
        }                                                                                   \
        for (hone_uint32 flip_ = 1; flip_ < lanes_; flip_ *= 2) {                           \
            const type other_ = hone_swap_(value_, flip_, lanes_);                          \
            if ((HONE_LANE ^ flip_) < lanes_) value_ = HONE_COMBINE_(how_, value_, other_); \
        }                                                                                   \
        return hone_swap_(value_, HONE_LANE, lanes_);                                       \
    }
HONE_FOR_NUMBERS_(HONE_DEFINE_REDUCE_LANES_)

#if HONE_CUDA_ARCH >= 800  // one instruction does it for 32-bit integers
#define HONE_DEFINE_REDUX_(type)                                                       \
    HONE_FUNCTION type hone_reduce_lanes_(type value_, int how_, hone_uint32 lanes_) { \
        const hone_uint32 mask_ = HONE_LANE_MASK_(min(lanes_, 32u));                   \
        if (how_ == HONE_SUM_) return __reduce_add_sync(mask_, value_);                \
        return how_ == HONE_MIN_ ? __reduce_min_sync(mask_, value_)                    \
                                 : __reduce_max_sync(mask_, value_);                   \
    }
HONE_DEFINE_REDUX_(hone_int32)
HONE_DEFINE_REDUX_(hone_uint32)
#endif

#define HONE_DEFINE_REDUCE_SUBGROUP_(type)                                                  \
    HONE_OVERLOADED type hone_reduce_subgroup_(type value_, int how_) {                     \
        if (HONE_SUBGROUP_SIZE == 1) return value_;                                         \
        return hone_reduce_lanes_(value_, how_,                                             \
                                  HONE_BLOCK_THREADS - HONE_SUBGROUP * HONE_SUBGROUP_SIZE); \
    }
HONE_FOR_NUMBERS_(HONE_DEFINE_REDUCE_SUBGROUP_)

// The result has a slot of its own, so a thread that hurries on cannot overwrite it.
#define HONE_DEFINE_REDUCE_BLOCK_(type)                                                         \
    HONE_OVERLOADED type hone_reduce_block_(type value_, HONE_LOCAL type* scratch_, int how_) { \
        const hone_uint32 thread_ = HONE_THREAD_IN_BLOCK;                                       \
        const hone_uint32 parts_ = HONE_SUBGROUPS(HONE_BLOCK_THREADS);                          \
        value_ = hone_reduce_subgroup_(value_, how_);                                           \
        if (HONE_LANE == 0) scratch_[HONE_SUBGROUP] = value_;                                   \
        hone_barrier();                                                                         \
        if (thread_ < parts_ && thread_ < HONE_SUBGROUP_SIZE) {                                 \
            type total_ = scratch_[thread_];                                                    \
            if (HONE_SUBGROUP_SIZE == 1) {                                                      \
                for (hone_uint32 at_ = 1; at_ < parts_; ++at_)                                  \
                    total_ = HONE_COMBINE_(how_, total_, scratch_[at_]);                        \
            } else { /* a block has at most 32 sub-groups */                                    \
                total_ = hone_reduce_lanes_(total_, how_, parts_);                              \
            }                                                                                   \
            if (thread_ == 0) scratch_[parts_] = total_;                                        \
        }                                                                                       \
        hone_barrier();                                                                         \
        return scratch_[parts_];                                                                \
    }
HONE_FOR_NUMBERS_(HONE_DEFINE_REDUCE_BLOCK_)

#endif
