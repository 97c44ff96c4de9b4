// SPDX-License-Identifier: MIT
// Arithmetic, comparison and choice, lane by lane. At least one operand is a vector.

#ifndef HONE_VEC_OPERATORS_H
#define HONE_VEC_OPERATORS_H

#include <hone/vec/pairs.h>

namespace hone {

#define HONE_OF_TWO_(name, operation)                      \
    template <class A_, class B_, if_any_vec_<A_, B_> = 0> \
    HONE_FUNCTION auto name(const A_& a_, const B_& b_) {  \
        return promote_and_apply_<operation>(a_, b_);      \
    }

// As in C, an assignment rounds to the type on its left.
#define HONE_OPERATOR_(sign, assignment, operation)                                 \
    HONE_OF_TWO_(operator sign, operation)                                          \
    template <class T_, int N_, class B_>                                           \
    HONE_FUNCTION vec<T_, N_>& operator assignment(vec<T_, N_>& a_, const B_& b_) { \
        return a_ = cast<T_>(a_ sign b_);                                           \
    }

#define HONE_UNPAIRED_OPERATOR_(sign, assignment, operation) \
    struct operation : unpaired_ {                           \
        template <class T_>                                  \
        static HONE_FUNCTION T_ lane_(T_ a_, T_ b_) {        \
            return a_ sign b_;                               \
        }                                                    \
    };                                                       \
    HONE_OPERATOR_(sign, assignment, operation)

#define HONE_COMPARISON_(sign)                                     \
    template <class A_, class B_, if_any_vec_<A_, B_> = 0>         \
    HONE_FUNCTION auto operator sign(const A_& a_, const B_& b_) { \
        using Common_ = typename common_<A_, B_>::type_;           \
        const Common_ left_(a_), right_(b_);                       \
        vec<bool, shape_<Common_>::lanes_> result_;                \
        for (int at_ = 0; at_ < shape_<Common_>::lanes_; ++at_)    \
            result_[at_] = left_[at_] sign right_[at_];            \
        return result_;                                            \
    }

// clang-format off
HONE_OPERATOR_(+, +=, add_)
HONE_OPERATOR_(-, -=, subtract_)
HONE_OPERATOR_(*, *=, multiply_)
HONE_UNPAIRED_OPERATOR_(/, /=, divide_)
HONE_UNPAIRED_OPERATOR_(%, %=, remainder_)
HONE_UNPAIRED_OPERATOR_(&, &=, bit_and_)
HONE_UNPAIRED_OPERATOR_(|, |=, bit_or_)
HONE_UNPAIRED_OPERATOR_(^, ^=, bit_xor_)
HONE_UNPAIRED_OPERATOR_(<<, <<=, shift_left_)
HONE_UNPAIRED_OPERATOR_(>>, >>=, shift_right_)
HONE_COMPARISON_(==)
HONE_COMPARISON_(!=)
HONE_COMPARISON_(<)
HONE_COMPARISON_(<=)
HONE_COMPARISON_(>)
HONE_COMPARISON_(>=)
// clang-format on
HONE_OF_TWO_(min, minimum_)
HONE_OF_TWO_(max, maximum_)

// HIP's own min(T, T) and max(T, T) would be chosen over those.
template <class T_, int N_>
HONE_FUNCTION vec<T_, N_> min(const vec<T_, N_>& a_, const vec<T_, N_>& b_) {
    return apply_<minimum_>(a_, b_);
}
template <class T_, int N_>
HONE_FUNCTION vec<T_, N_> max(const vec<T_, N_>& a_, const vec<T_, N_>& b_) {
    return apply_<maximum_>(a_, b_);
}

template <class T_, int N_>
HONE_FUNCTION vec<T_, N_> operator-(const vec<T_, N_>& x_) {
    return apply_<negate_>(x_);
}
template <class T_, int N_>
HONE_FUNCTION vec<T_, N_> operator~(const vec<T_, N_>& x_) {
    return x_ ^ (T_)-1;
}
template <class T_, int N_>
HONE_FUNCTION vec<bool, N_> operator!(const vec<T_, N_>& x_) {
    return x_ == false;
}
template <class T_, int N_>
HONE_FUNCTION vec<T_, N_> abs(const vec<T_, N_>& x_) {
    return apply_<absolute_>(x_);
}

template <class A_, class B_, class C_, if_any_vec_<A_, B_, C_> = 0>
HONE_FUNCTION auto fma(const A_& a_, const B_& b_, const C_& c_) {
    return promote_and_apply_<multiply_add_>(a_, b_, c_);
}

/// `mask_ ? a_ : b_`
template <int N_, class A_, class B_>
HONE_FUNCTION auto select(const vec<bool, N_>& mask_, const A_& a_, const B_& b_) {
    using Common_ = typename common_<A_, B_, vec<bool, N_>>::type_;
    const Common_ chosen_(a_);
    Common_ result_(b_);
#pragma unroll
    for (int at_ = 0; at_ < N_; ++at_) {
        if (mask_[at_]) result_[at_] = chosen_[at_];
    }
    return result_;
}

}  // namespace hone

#endif
