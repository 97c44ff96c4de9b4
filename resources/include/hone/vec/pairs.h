// SPDX-License-Identifier: MIT
// Instructions that work on two 16-bit floats in one word.
//
// An operation is a struct with lane_(), for any number of float, double or integer operands. Where
// paired_<T> holds, it also has pair_<T>() for words. Short floats otherwise go through float.

#ifndef HONE_VEC_PAIRS_H
#define HONE_VEC_PAIRS_H

#include <hone/vec/vector.h>

namespace hone {

struct unpaired_ {
    template <class T_>
    static constexpr bool paired_ = false;
};

#if HONE_CUDA
// From which architectures on float16 and bfloat16 have the instruction.
#define HONE_PAIRED_(float16_arch, bfloat16_arch)                                                  \
    template <class T_>                                                                            \
    static constexpr bool paired_ = (same_<T_, hone_float16> && HONE_CUDA_ARCH >= float16_arch) || \
                                    (same_<T_, hone_bfloat16> && HONE_CUDA_ARCH >= bfloat16_arch);
#define HONE_PAIR_BODY_(ptx, operands, amd, ...)                            \
    hone_uint32 result_;                                                    \
    if constexpr (same_<T_, hone_float16>) {                                \
        asm(ptx ".f16x2 %0, " operands ";" : "=r"(result_) : __VA_ARGS__);  \
    } else {                                                                \
        asm(ptx ".bf16x2 %0, " operands ";" : "=r"(result_) : __VA_ARGS__); \
    }                                                                       \
    return result_;
#else
typedef _Float16 native_pair_ __attribute__((__ext_vector_type__(2)));
HONE_FUNCTION native_pair_ native_(hone_uint32 word_) {
    return __builtin_bit_cast(native_pair_, word_);
}
#define HONE_PAIRED_(float16_arch, bfloat16_arch) \
    template <class T_>                           \
    static constexpr bool paired_ = same_<T_, hone_float16>;
#define HONE_PAIR_BODY_(ptx, operands, amd, ...) return __builtin_bit_cast(hone_uint32, amd);
#endif

#define HONE_UNARY_(name, scalar, ptx, float16_arch, bfloat16_arch, amd) \
    struct name {                                                        \
        template <class T_>                                              \
        static HONE_FUNCTION T_ lane_(T_ a_) {                           \
            return scalar;                                               \
        }                                                                \
        HONE_PAIRED_(float16_arch, bfloat16_arch)                        \
        template <class T_>                                              \
        static HONE_FUNCTION hone_uint32 pair_(hone_uint32 a_) {         \
            HONE_PAIR_BODY_(ptx, "%1", amd, "r"(a_))                     \
        }                                                                \
    };
#define HONE_BINARY_(name, scalar, ptx, float16_arch, bfloat16_arch, amd)        \
    struct name {                                                                \
        template <class T_>                                                      \
        static HONE_FUNCTION T_ lane_(T_ a_, T_ b_) {                            \
            return scalar;                                                       \
        }                                                                        \
        HONE_PAIRED_(float16_arch, bfloat16_arch)                                \
        template <class T_>                                                      \
        static HONE_FUNCTION hone_uint32 pair_(hone_uint32 a_, hone_uint32 b_) { \
            HONE_PAIR_BODY_(ptx, "%1, %2", amd, "r"(a_), "r"(b_))                \
        }                                                                        \
    };

template <class T_>
HONE_FUNCTION T_ magnitude_(T_ x_) {
    if constexpr (is_float_<T_>) {
        return ::fabs(x_);
    } else if constexpr (signedness_<T_> > 0) {
        return x_ < 0 ? -x_ : x_;
    } else {
        return x_;
    }
}

HONE_UNARY_(negate_, -a_, "neg", 530, 800, -native_(a_))
HONE_UNARY_(absolute_, magnitude_(a_), "abs", 530, 800, a_ & 0x7FFF7FFFu)
HONE_BINARY_(add_, a_ + b_, "add", 530, 900, native_(a_) + native_(b_))
HONE_BINARY_(subtract_, a_ - b_, "sub", 530, 900, native_(a_) - native_(b_))
HONE_BINARY_(multiply_, a_* b_, "mul", 530, 900, native_(a_) * native_(b_))
HONE_BINARY_(minimum_, ::min(a_, b_), "min", 800, 800,
             __builtin_elementwise_min(native_(a_), native_(b_)))
HONE_BINARY_(maximum_, ::max(a_, b_), "max", 800, 800,
             __builtin_elementwise_max(native_(a_), native_(b_)))

struct multiply_add_ {
    template <class T_>
    static HONE_FUNCTION T_ lane_(T_ a_, T_ b_, T_ c_) {
        if constexpr (is_float_<T_>) {
            return ::fma(a_, b_, c_);
        } else {
            return a_ * b_ + c_;
        }
    }
    HONE_PAIRED_(530, 800)
    template <class T_>
    static HONE_FUNCTION hone_uint32 pair_(hone_uint32 a_, hone_uint32 b_, hone_uint32 c_) {
        HONE_PAIR_BODY_("fma.rn", "%1, %2, %3",
                        __builtin_elementwise_fma(native_(a_), native_(b_), native_(c_)), "r"(a_),
                        "r"(b_), "r"(c_))
    }
};

/// `Operation_` on vectors of one type.
template <class Operation_, class T_, int N_, class... Rest_>
HONE_FUNCTION vec<T_, N_> apply_(const vec<T_, N_>& first_, const Rest_&... rest_) {
    vec<T_, N_> result_;
    if constexpr (Operation_::template paired_<T_>) {
#pragma unroll
        for (int at_ = 0; at_ < N_; at_ += 2)
            result_.set_pair_(
                at_, Operation_::template pair_<T_>(first_.pair_(at_), rest_.pair_(at_)...));
    } else if constexpr (is_short_float_<T_>) {
        result_ = cast<T_>(apply_<Operation_>(cast<float>(first_), cast<float>(rest_)...));
    } else {
#pragma unroll
        for (int at_ = 0; at_ < N_; ++at_)
            result_[at_] = Operation_::lane_(first_[at_], rest_[at_]...);
    }
    return result_;
}

/// The same for any mix of vectors, scalars and literals.
template <class Operation_, class... Each_>
HONE_FUNCTION auto promote_and_apply_(const Each_&... each_) {
    using Common_ = typename common_<Each_...>::type_;
    return apply_<Operation_>(Common_(each_)...);
}

}  // namespace hone

#endif
