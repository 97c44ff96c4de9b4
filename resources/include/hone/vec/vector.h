// SPDX-License-Identifier: MIT
// The vector itself, and casts.

#ifndef HONE_VEC_VECTOR_H
#define HONE_VEC_VECTOR_H

#include <hone/vec/promotion.h>

namespace hone {

template <class T_, int N_>
struct vec;

/// A scalar counts as one lane.
template <class T_>
struct shape_ {
    using type_ = T_;
    static constexpr int lanes_ = 1;
    static constexpr bool is_vec_ = false;
};
template <class T_, int N_>
struct shape_<vec<T_, N_>> {
    using type_ = T_;
    static constexpr int lanes_ = N_;
    static constexpr bool is_vec_ = true;
};

template <class To_, class From_>
HONE_FUNCTION To_ convert_(From_ x_) {
    if constexpr (same_<From_, literal>) {
        return convert_<To_>(x_.number_);
    } else if constexpr (is_short_float_<To_> && !is_float_<From_> && sizeof(From_) <= 2) {
        return To_((float)x_);
    } else {
        return (To_)x_;
    }
}

/// The widest access that `bytes_` are a multiple of.
template <int bytes_>
constexpr int alignment_ = bytes_ % 16 == 0 ? 16 : bytes_ & -bytes_;

template <class T_, int N_>
struct alignas(alignment_<sizeof(T_) * N_>) vec {
    T_ lanes_[N_];

    vec() = default;

    /// From a vector, or from a scalar for all lanes. Only widening is implicit.
    template <class From_, typename only_if_<widens_<typename shape_<From_>::type_, T_>>::type_ = 0>
    HONE_FUNCTION vec(const From_& from_) {
        assign_(from_);
    }
    template <class From_,
              typename only_if_<!widens_<typename shape_<From_>::type_, T_>>::type_ = 0>
    HONE_FUNCTION explicit vec(const From_& from_) {
        assign_(from_);
    }

    /// From one value for each lane.
    template <class... Each_, typename only_if_<(N_ > 1 && sizeof...(Each_) == N_)>::type_ = 0>
    HONE_FUNCTION vec(Each_... each_) : lanes_{convert_<T_>(each_)...} {}

    HONE_FUNCTION T_& operator[](int at_) { return lanes_[at_]; }
    HONE_FUNCTION const T_& operator[](int at_) const { return lanes_[at_]; }

    /// Lane `at_`, which is even, and the next one as a `Word_`. A last odd lane fills both halves.
    template <class Word_ = hone_uint32>
    HONE_FUNCTION Word_ pair_(int at_) const {
        if constexpr (N_ % 2 == 0) {
            Word_ word_;
            memcpy(&word_, lanes_ + at_, sizeof(Word_));
            return word_;
        } else {
            return lanes_[at_].bits_ | (Word_)lanes_[at_ + 1 < N_ ? at_ + 1 : at_].bits_
                                           << 8 * sizeof(T_);
        }
    }

    template <class Word_>
    HONE_FUNCTION void set_pair_(int at_, Word_ word_) {
        if constexpr (N_ % 2 == 0) {
            memcpy(lanes_ + at_, &word_, sizeof(Word_));
        } else {
            lanes_[at_].bits_ = word_;
            if (at_ + 1 < N_) lanes_[at_ + 1].bits_ = word_ >> 8 * sizeof(T_);
        }
    }

private:
    template <class From_>
    HONE_FUNCTION void assign_(const From_& from_) {
        const T_ each_ = convert_<T_>(from_);
#pragma unroll
        for (int at_ = 0; at_ < N_; ++at_) lanes_[at_] = each_;
    }

    template <class From_, int M_>
    HONE_FUNCTION void assign_(const vec<From_, M_>& from_) {
        static_assert(M_ == N_ || M_ == 1, "the vectors differ in length");
        if constexpr (M_ != N_) {
            assign_(from_[0]);
#if HONE_CUDA_ARCH >= 800
        } else if constexpr ((is_16_bit_float_<T_> ||
                              (is_8_bit_float_<T_> && HONE_CUDA_ARCH >= 890)) &&
                             same_<From_, float>) {
#pragma unroll
            for (int at_ = 0; at_ < N_; at_ += 2)
                set_pair_(at_, hone_pack_(lanes_, from_[at_], from_[at_ + 1 < N_ ? at_ + 1 : at_]));
#endif
#if HONE_CUDA_ARCH >= 890
        } else if constexpr (same_<From_, hone_float8_e4m3> && same_<T_, hone_float16>) {
#pragma unroll
            for (int at_ = 0; at_ < N_; at_ += 2)
                set_pair_(at_, hone_unpack_e4m3_(from_.template pair_<hone_uint16>(at_)));
#endif
        } else if constexpr (same_<From_, hone_float8_e5m2> && same_<T_, hone_float16>) {
#pragma unroll
            for (int at_ = 0; at_ < N_; at_ += 2)
                set_pair_(at_, __byte_perm(from_.template pair_<hone_uint16>(at_), 0, 0x1404));
        } else if constexpr (is_8_bit_float_<From_> && !same_<T_, hone_float16>) {
            assign_(vec<hone_float16, N_>(from_));  // exact, and two at a time
        } else if constexpr (is_short_float_<From_> && is_short_float_<T_>) {
            assign_(vec<float, N_>(from_));
        } else {
#pragma unroll
            for (int at_ = 0; at_ < N_; ++at_) lanes_[at_] = convert_<T_>(from_[at_]);
        }
    }
};

/// Floats round to the nearest, but are truncated on their way to integers.
template <class To_, class From_, int N_>
HONE_FUNCTION vec<To_, N_> cast(const vec<From_, N_>& x_) {
    return vec<To_, N_>(x_);
}

/// The vector that the operands of one operation become.
template <class A_, class... Rest_>
struct common_ {
    using type_ = A_;
};
template <class A_, class B_, class... Rest_>
struct common_<A_, B_, Rest_...> {
    using Promotion_ = promotion_<typename shape_<A_>::type_, typename shape_<B_>::type_>;
    static_assert(!Promotion_::mixes_signs_, "cast the signed or the unsigned operand");
    static constexpr int lanes_ = shape_<A_>::lanes_ > 1 ? shape_<A_>::lanes_ : shape_<B_>::lanes_;
    using Joint_ = typename choice_<same_<A_, literal> && same_<B_, literal>, literal,
                                    vec<typename Promotion_::type_, lanes_>>::type_;
    using type_ = typename common_<Joint_, Rest_...>::type_;
};

template <class... Each_>
using if_any_vec_ = typename only_if_<(shape_<Each_>::is_vec_ || ...)>::type_;

}  // namespace hone

#endif
