// Uses every part of hone/vec.h. Its inputs are small whole numbers, so that results are exact.

#include <hone/vec.h>

using hone::literal;
using hone::vec;

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

struct Promotions {
    vec<float16, 2> h;
    vec<bfloat16, 2> b;
    vec<int, 2> i;
    vec<float8_e4m3, 2> e;
    static_assert(same<decltype(h + b), vec<float, 2>>, "");
    static_assert(same<decltype(h * 2), vec<float16, 2>>, "");
    static_assert(same<decltype(h * 2.0), vec<double, 2>>, "");
    static_assert(same<decltype(h * literal{0.1}), vec<float16, 2>>, "");
    static_assert(same<decltype(fma(literal{1}, literal{2}, b)), vec<bfloat16, 2>>, "");
    static_assert(same<decltype(i * literal{0.1}), vec<float, 2>>, "");
    static_assert(same<decltype(i + (h < b)), vec<int, 2>>, "");
    static_assert(same<decltype(i + 1LL), vec<long long, 2>>, "");
    static_assert(same<decltype(e + b), vec<bfloat16, 2>>, "");
    static_assert(same<decltype(e + float8_e5m2(1)), vec<float, 2>>, "");
    static_assert(sizeof(vec<half, 3>) == 6 && alignof(vec<half, 8>) == 16, "");
};

#ifndef stored
#define stored float
#endif
#ifndef maths
#define maths accurate_maths
#endif

__global__ void operations(float* lanewise, float* reduced, const stored* x, const stored* y) {
    using Vector = vec<computed, N>;
    const int at = threadIdx.x * N;
    const int step = blockDim.x * N;
    const Vector a = hone::load_vec<computed, N>(x + at);
    const Vector b = hone::load_unaligned<computed, N>(y + at);
    Vector c = a;
    c += b;
    c *= 2;
    c -= 1.0;
    c /= literal{0.5};
    const vec<int, N> whole = hone::cast<int>(a) + 4;
    hone::store_vec(lanewise + at, a * b - a + -b);
    hone::store_vec(lanewise + step + at, c);
    hone::store_vec(lanewise + 2 * step + at, fma(a, b, 3) + abs(a));
    hone::store_vec(lanewise + 3 * step + at, min(a, b) + 2 * max(a, 1));
    hone::store_vec(lanewise + 4 * step + at, select(a < b, a, literal{7}) + (a == b) + !a);
    hone::store_unaligned(lanewise + 5 * step + at, (whole % 3 | whole << 2) + (~whole & 5));
    hone::store_vec(lanewise + 6 * step + at, floor(a / 2) + rint(pow(abs(b), 2)) + sqrt(a * a));
    hone::store_vec(lanewise + 7 * step + at, hone::cast<stored>(a - b));

    const vec<float, 8> all(sum_of(a), product_of(min(abs(a), 1) + 1), min_of(a), max_of(a),
                            count_of(a), all_of(a) + 2 * any_of(a > 2), dot(a, b),
                            norm_of(vec<computed, 2>(3 * a[0], 4 * a[0])));
    hone::store_vec(reduced + 8 * threadIdx.x, all);
}

template <hone::maths_policy policy>
__device__ vec<computed, N> everyFunction(vec<computed, N> x) {
    using namespace hone;
    return rcp<policy>(x) + rsqrt<policy>(x) + sqrt<policy>(x) + sin<policy>(x) + cos<policy>(x) +
           exp<policy>(x) + log<policy>(x) + asin<policy>(x) + acos<policy>(x) + exp2<policy>(x) +
           log2<policy>(x) + tanh<policy>(x) + tan<policy>(x) + atan<policy>(x) + erf<policy>(x) +
           ceil<policy>(x) + trunc<policy>(x);
}

__global__ void functions(float* y, const float* x) {
    const auto in = hone::load_vec<computed, N>(x + threadIdx.x * N);
    hone::store_vec(y + threadIdx.x * N, everyFunction<hone::maths>(in));
}
