// Finds the largest error of a function of hone/vec.h, over every value of a type within a range.

#include <hone/portable.h>
#include <hone/vec.h>

namespace exact {
__device__ double rcp(double x) { return 1 / x; }
using ::acos, ::asin, ::cos, ::exp, ::exp2, ::log, ::log2, ::rsqrt, ::sin, ::sqrt, ::tanh;
}  // namespace exact

// result[0] becomes the error, and result[1] the number of values.
template <class T, class Tested, class Exact>
__device__ void measure(double* result, double low, double high, bool relative, Tested tested,
                        Exact exact) {
    double worst = 0;
    double count = 0;
    for (hone_uint64 bits = HONE_INDEX_X; bits >> 8 * sizeof(T) == 0; bits += gridDim.x * blockDim.x) {
        T x;
        memcpy(&x, &bits, sizeof(T));
        const double wide = hone_widen(x);
        if (!(wide >= low && wide <= high)) continue;
        // Either half of a pair, beside neighbours of both signs.
        const auto results = tested(hone::vec<T, 6>(x, x, -wide, x, x, -wide));
        const double right = exact(wide);
        for (int lane = 0; lane < 5; lane += lane == 1 ? 2 : 1) {
            const double error = fabs((hone_widen(results[lane]) - right) / (relative && right != 0 ? right : 1));
            worst = error == error ? fmax(worst, error) : 1e300;
        }
        ++count;
    }
    worst = hone_subgroup_max(worst);
    count = hone_subgroup_sum(count);
    if (HONE_LANE != 0) return;
    hone_atomic_max((hone_uint64*)result, hone_double_bits(worst));
    hone_atomic_add(result + 1, count);
}

#define MEASURE(row, function, policy, T, low, high, relative)                             \
    measure<T>(                                                                            \
        results + 2 * row, low, high, relative,                                            \
        [](hone::vec<T, 6> x) { return hone::function<hone::policy>(x); }, \
        [](double x) { return exact::function(x); })
