// The sorts, as a radix sort from the least significant digit. `pairs` says if there are values.

#include <stdint.h>
#include <string.h>

enum { digit_bits = 11, digits = 1 << digit_bits };

// The digit of an integer that rises with the key.
static unsigned digit_of(double key, int shift) {
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    bits ^= -(bits >> 63) | UINT64_C(1) << 63;
    return (bits >> shift) % digits;
}

static void sort_by_digit(double* to_keys, double* to_values, const double* keys,
                          const double* values, long n, int shift) {
    long next[digits + 1] = {0};
    for (long i = 0; i < n; ++i) ++next[digit_of(keys[i], shift) + 1];
    for (int digit = 1; digit < digits; ++digit) next[digit] += next[digit - 1];
    for (long i = 0; i < n; ++i) {
        const long place = next[digit_of(keys[i], shift)]++;
        to_keys[place] = keys[i];
        if (pairs) to_values[place] = values[i];
    }
}

void radix_sort(double* keys, double* values, double* spare_keys, double* spare_values, long slice,
                long n) {
    keys += slice;
    if (pairs) values += slice;
    for (int shift = 0; shift < 64; shift += 2 * digit_bits) {
        sort_by_digit(spare_keys, spare_values, keys, values, n, shift);
        sort_by_digit(keys, values, spare_keys, spare_values, n, shift + digit_bits);
    }
}
