// SPDX-License-Identifier: MIT
// Reductions over the lanes of one vector, in its own type.

#ifndef HONE_VEC_REDUCTIONS_H
#define HONE_VEC_REDUCTIONS_H

#include <hone/vec/operators.h>

namespace hone {

/// Folds halves onto each other, which keeps pairs together and rounding errors small. `combine_`
/// takes and gives vectors, of any length.
template <class T_, int N_, class Combine_>
HONE_FUNCTION T_ reduce_with(const vec<T_, N_>& x_, Combine_ combine_) {
    if constexpr (N_ == 1) {
        return x_[0];
    } else {
        vec<T_, N_ / 2> low_, high_;
#pragma unroll
        for (int at_ = 0; at_ < N_ / 2; ++at_) {
            low_[at_] = x_[at_];
            high_[at_] = x_[N_ / 2 + at_];
        }
        const vec<T_, 1> folded_ = reduce_with(combine_(low_, high_), combine_);
        return N_ % 2 == 0 ? folded_[0] : combine_(folded_, vec<T_, 1>(x_[N_ - 1]))[0];
    }
}

template <class Operation_>
struct combiner_ {
    template <class Vector_>
    HONE_FUNCTION Vector_ operator()(const Vector_& a_, const Vector_& b_) const {
        return apply_<Operation_>(a_, b_);
    }
};

#define HONE_REDUCTION_(name, operation)                \
    template <class T_, int N_>                         \
    HONE_FUNCTION T_ name(const vec<T_, N_>& x_) {      \
        return reduce_with(x_, combiner_<operation>()); \
    }
HONE_REDUCTION_(sum_of, add_)
HONE_REDUCTION_(product_of, multiply_)
HONE_REDUCTION_(min_of, minimum_)
HONE_REDUCTION_(max_of, maximum_)

/// The lanes that are not zero.
template <class T_, int N_>
HONE_FUNCTION int count_of(const vec<T_, N_>& x_) {
    return sum_of(cast<int>(x_ != false));
}
template <class T_, int N_>
HONE_FUNCTION bool all_of(const vec<T_, N_>& x_) {
    return count_of(x_) == N_;
}
template <class T_, int N_>
HONE_FUNCTION bool any_of(const vec<T_, N_>& x_) {
    return count_of(x_) > 0;
}

template <class A_, class B_, if_any_vec_<A_, B_> = 0>
HONE_FUNCTION auto dot(const A_& a_, const B_& b_) {
    return sum_of(a_ * b_);
}

/// The Euclidean length. Short floats are squared in float, where they overflow later.
template <class T_, int N_>
HONE_FUNCTION T_ norm_of(const vec<T_, N_>& x_) {
    const vec<promoted_type<T_, float>, N_> wide_ = x_;
    return (T_)::sqrt(dot(wide_, wide_));
}

}  // namespace hone

#endif
