// SPDX-License-Identifier: MIT
// Atomics on 32- and 64-bit integers in global or shared memory; hone_atomic_add also takes float
// and double. Each returns the old value, and orders no other access.

#ifndef HONE_PORTABLE_ATOMICS_H
#define HONE_PORTABLE_ATOMICS_H

#include <hone/portable/language.h>

#if HONE_OPENCL

#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define hone_atomic_sub(address, value) atom_sub(address, value)
#define hone_atomic_exchange(address, value) atom_xchg(address, value)
#define hone_atomic_compare_exchange(address, expected, value) \
    atom_cmpxchg(address, expected, value)
#define hone_atomic_min(address, value) atom_min(address, value)
#define hone_atomic_max(address, value) atom_max(address, value)
#define hone_atomic_and(address, value) atom_and(address, value)
#define hone_atomic_or(address, value) atom_or(address, value)
#define hone_atomic_xor(address, value) atom_xor(address, value)

#define HONE_ADD_INTEGER_(space, type)                                            \
    HONE_OVERLOADED type hone_atomic_add(volatile space type* at_, type value_) { \
        return atom_add(at_, value_);                                             \
    }

// Compares bits, so that a NaN ends the loop too.
#define HONE_ADD_BY_EXCHANGE_(space, type, word, as_type, as_word)                \
    HONE_OVERLOADED type hone_atomic_add(volatile space type* at_, type value_) { \
        word seen_ = as_word(*at_), assumed_;                                     \
        do {                                                                      \
            assumed_ = seen_;                                                     \
            seen_ = atom_cmpxchg((volatile space word*)at_, assumed_,             \
                                 as_word(as_type(assumed_) + value_));            \
        } while (seen_ != assumed_);                                              \
        return as_type(seen_);                                                    \
    }

#define HONE_ADD_BY_PTX_(type, instruction, result, operand)                         \
    HONE_OVERLOADED type hone_atomic_add(volatile __global type* at_, type value_) { \
        type old_;                                                                   \
        __asm__ __volatile__(instruction " %0, [%1], %2;"                            \
                             : result(old_)                                          \
                             : "l"((ulong)at_), operand(value_)                      \
                             : "memory");                                            \
        return old_;                                                                 \
    }

HONE_ADD_INTEGER_(__global, int)
HONE_ADD_INTEGER_(__global, uint)
HONE_ADD_INTEGER_(__local, int)
HONE_ADD_INTEGER_(__local, uint)
HONE_ADD_BY_EXCHANGE_(__local, float, uint, as_float, as_uint)
#if HONE_PTX
HONE_ADD_BY_PTX_(float, "atom.global.add.f32", "=f", "f")
#else
HONE_ADD_BY_EXCHANGE_(__global, float, uint, as_float, as_uint)
#endif

#ifdef cl_khr_int64_base_atomics
HONE_ADD_INTEGER_(__global, long)
HONE_ADD_INTEGER_(__global, ulong)
HONE_ADD_INTEGER_(__local, long)
HONE_ADD_INTEGER_(__local, ulong)
#if HONE_HAS_DOUBLE
HONE_ADD_BY_EXCHANGE_(__local, double, ulong, as_double, as_ulong)
#if HONE_PTX
HONE_ADD_BY_PTX_(double, "atom.global.add.f64", "=d", "d")
#else
HONE_ADD_BY_EXCHANGE_(__global, double, ulong, as_double, as_ulong)
#endif
#endif
#endif

#else

// Most 64-bit atomics exist only without a sign, which makes no difference to them.
template <class T_>
struct hone_atomic_word_ {
    typedef T_ type_;
};
template <>
struct hone_atomic_word_<hone_int64> {
    typedef hone_uint64 type_;
};

#define HONE_ATOMIC_(name, native, word)                 \
    template <class T_, class Value_>                    \
    HONE_FUNCTION T_ name(T_* at_, Value_ value_) {      \
        return (T_)native((word*)at_, (word)(T_)value_); \
    }

HONE_ATOMIC_(hone_atomic_add, atomicAdd, typename hone_atomic_word_<T_>::type_)
HONE_ATOMIC_(hone_atomic_exchange, atomicExch, typename hone_atomic_word_<T_>::type_)
HONE_ATOMIC_(hone_atomic_and, atomicAnd, typename hone_atomic_word_<T_>::type_)
HONE_ATOMIC_(hone_atomic_or, atomicOr, typename hone_atomic_word_<T_>::type_)
HONE_ATOMIC_(hone_atomic_xor, atomicXor, typename hone_atomic_word_<T_>::type_)
HONE_ATOMIC_(hone_atomic_min, atomicMin, T_)
HONE_ATOMIC_(hone_atomic_max, atomicMax, T_)

template <class T_, class Value_>
HONE_FUNCTION T_ hone_atomic_sub(T_* at_, Value_ value_) {
    return hone_atomic_add(at_, 0 - (T_)value_);
}

template <class T_, class Expected_, class Value_>
HONE_FUNCTION T_ hone_atomic_compare_exchange(T_* at_, Expected_ expected_, Value_ value_) {
    typedef typename hone_atomic_word_<T_>::type_ Word_;
    return (T_)atomicCAS((Word_*)at_, (Word_)(T_)expected_, (Word_)(T_)value_);
}

#endif

#endif
