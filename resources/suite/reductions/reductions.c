// The reductions, one element after another.

#include <math.h>

void dot_product(double* total, const double* a, const double* b, long n) {
    double sum = 0;
    for (long i = 0; i < n; ++i) sum += a[i] * b[i];
    *total += sum;
}

void trap_int(double* total, double x0, double xp, double y, double yp, double h, long n) {
    double sum = 0;
    for (long i = 0; i < n; ++i) sum += 1 / hypot(x0 + i * h - xp, y - yp);
    *total += h * sum;
}

void pi_reduce(double* result, long n) {
    long double sum = 0;
    for (long i = 0; i < n; ++i) {
        const double x = (i + 0.5) / n;
        sum += 1 / (1 + x * x);
    }
    *result = 4 * sum / n;
}

void pi_atomic(double* result, long n) {
    long double sum = 0;
    for (long i = 0; i < n; ++i) {
        const double x = (i + 0.5) / n;
        sum += 1 / (1 + x * x);
    }
    *result = 4 * sum / n;
}

void reduce3_int(int* found, const int* v, long n) {
    for (long i = 0; i < n; ++i) {
        found[0] += v[i];
        if (v[i] < found[1]) found[1] = v[i];
        if (v[i] > found[2]) found[2] = v[i];
    }
}

void first_min(long* place, const double* x, long n) {
    *place = 0;
    for (long i = 1; i < n; ++i)
        if (x[i] < x[*place]) *place = i;
}
