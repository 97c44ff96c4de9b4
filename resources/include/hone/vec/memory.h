// SPDX-License-Identifier: MIT
// Loads and stores that compute in one type and keep another in memory.

#ifndef HONE_VEC_MEMORY_H
#define HONE_VEC_MEMORY_H

#include <hone/vec/vector.h>

namespace hone {

// What one instruction moves; a copy of the vector itself may be split into its lanes.
#if HONE_HIP  // whose compiler would assume that these never overlap the kernel's own accesses
#define HONE_CHUNK_(bytes, word)                                     \
    template <>                                                      \
    struct chunk_<bytes> {                                           \
        struct __attribute__((__may_alias__)) alignas(bytes) type_ { \
            hone_uint8 bytes_[bytes];                                \
        };                                                           \
    };
#else
#define HONE_CHUNK_(bytes, word) \
    template <>                  \
    struct chunk_<bytes> {       \
        using type_ = word;      \
    };
#endif
template <int bytes_>
struct chunk_;
HONE_CHUNK_(1, hone_uint8)
HONE_CHUNK_(2, hone_uint16)
HONE_CHUNK_(4, hone_uint32)
HONE_CHUNK_(8, uint2)
HONE_CHUNK_(16, uint4)

/// `from_` must be aligned like a vec<Stored_, N_>, as every N_-th element of a buffer is.
template <class T_, int N_, class Stored_>
HONE_FUNCTION vec<T_, N_> load_vec(const Stored_* from_) {
    using Chunk_ = typename chunk_<alignof(vec<Stored_, N_>)>::type_;
    vec<Stored_, N_> stored_;
#pragma unroll
    for (unsigned at_ = 0; at_ < sizeof(stored_) / sizeof(Chunk_); ++at_) {
        const Chunk_ part_ = ((const Chunk_*)from_)[at_];
        memcpy((Chunk_*)&stored_ + at_, &part_, sizeof(Chunk_));
    }
    return cast<T_>(stored_);
}

template <class Stored_, class T_, int N_>
HONE_FUNCTION void store_vec(Stored_* to_, const vec<T_, N_>& x_) {
    using Chunk_ = typename chunk_<alignof(vec<Stored_, N_>)>::type_;
    const vec<Stored_, N_> stored_(x_);
#pragma unroll
    for (unsigned at_ = 0; at_ < sizeof(stored_) / sizeof(Chunk_); ++at_) {
        Chunk_ part_;
        memcpy(&part_, (const Chunk_*)&stored_ + at_, sizeof(Chunk_));
        ((Chunk_*)to_)[at_] = part_;
    }
}

/// One access for each lane, at any element.
template <class T_, int N_, class Stored_>
HONE_FUNCTION vec<T_, N_> load_unaligned(const Stored_* from_) {
    vec<Stored_, N_> stored_;
#pragma unroll
    for (int at_ = 0; at_ < N_; ++at_) stored_[at_] = from_[at_];
    return cast<T_>(stored_);
}

template <class Stored_, class T_, int N_>
HONE_FUNCTION void store_unaligned(Stored_* to_, const vec<T_, N_>& x_) {
    const vec<Stored_, N_> stored_(x_);
#pragma unroll
    for (int at_ = 0; at_ < N_; ++at_) to_[at_] = stored_[at_];
}

}  // namespace hone

#endif
