// SPDX-License-Identifier: MIT
// The type in which two others meet.

#ifndef HONE_VEC_PROMOTION_H
#define HONE_VEC_PROMOTION_H

#include <hone/storage/formats.h>

namespace hone {

template <class A_, class B_>
constexpr bool same_ = false;
template <class A_>
constexpr bool same_<A_, A_> = true;

template <bool first_, class A_, class B_>
struct choice_ {
    using type_ = A_;
};
template <class A_, class B_>
struct choice_<false, A_, B_> {
    using type_ = B_;
};

template <bool holds_>
struct only_if_ {};
template <>
struct only_if_<true> {
    using type_ = int;
};

template <class T_>
constexpr bool is_16_bit_float_ = same_<T_, hone_float16> || same_<T_, hone_bfloat16>;
template <class T_>
constexpr bool is_8_bit_float_ = same_<T_, hone_float8_e4m3> || same_<T_, hone_float8_e5m2>;
template <class T_>
constexpr bool is_short_float_ = is_16_bit_float_<T_> || is_8_bit_float_<T_>;
template <class T_>
constexpr bool is_float_ = is_short_float_<T_> || same_<T_, float> || same_<T_, double>;

/// A number that takes the type of the other operand: `x * hone::literal{0.1}` stays in x's.
struct literal {
    double number_;
};

/// The higher one prevails.
template <class T_>
constexpr int rank_ = same_<T_, bool>      ? 0
                      : same_<T_, literal> ? 50
                                           : (is_float_<T_> ? 100 : 0) + (int)sizeof(T_);

/// 1 for a signed integer, -1 for an unsigned one, and 0 for any other type.
template <class T_, bool integer_ = (rank_<T_> > 0 && rank_<T_> < rank_<literal>)>
constexpr int signedness_ = 0;
template <class T_>
constexpr int signedness_<T_, true> = (T_)-1 > (T_)0 ? -1 : 1;

template <class A_, class B_>
struct promotion_ {
    using Higher_ = typename choice_<(rank_<A_> >= rank_<B_>), A_, B_>::type_;
    // Neither of two short floats of one size can hold the other, and no integer holds a literal.
    static constexpr bool needs_float_ =
        (is_float_<A_> && rank_<A_> == rank_<B_> && !same_<A_, B_>) || same_<Higher_, literal>;
    using type_ = typename choice_<needs_float_, float, Higher_>::type_;
    static constexpr bool mixes_signs_ = signedness_<A_> * signedness_<B_> < 0;
};

template <class A_, class B_>
using promoted_type = typename promotion_<A_, B_>::type_;

/// Whether `From_` becomes `To_` without a cast.
template <class From_, class To_>
constexpr bool widens_ =
    same_<promoted_type<From_, To_>, To_> && !promotion_<From_, To_>::mixes_signs_;

}  // namespace hone

#endif
