// The loops, one element after another.

#include <math.h>

void add(double* c, const double* a, const double* b, long n) {
    for (long i = 0; i < n; ++i) c[i] = a[i] + b[i];
}

void copy(double* c, const double* a, long n) {
    for (long i = 0; i < n; ++i) c[i] = a[i];
}

void mul(double* b, const double* c, double alpha, long n) {
    for (long i = 0; i < n; ++i) b[i] = alpha * c[i];
}

void triad(double* a, const double* b, const double* c, double alpha, long n) {
    for (long i = 0; i < n; ++i) a[i] = b[i] + alpha * c[i];
}

void daxpy(double* y, const double* x, double a, long n) {
    for (long i = 0; i < n; ++i) y[i] += a * x[i];
}

void if_quad(double* x1, double* x2, const double* a, const double* b, const double* c, long n) {
    for (long i = 0; i < n; ++i) {
        const double discriminant = b[i] * b[i] - 4 * a[i] * c[i];
        x1[i] = discriminant < 0 ? 0 : (-b[i] - sqrt(discriminant)) / (2 * a[i]);
        x2[i] = discriminant < 0 ? 0 : (-b[i] + sqrt(discriminant)) / (2 * a[i]);
    }
}

void init3(double* o1, double* o2, double* o3, const double* p, const double* q, long n) {
    for (long i = 0; i < n; ++i) o1[i] = o2[i] = o3[i] = -p[i] - q[i];
}

void init_view1d(double* a, double step, long n) {
    for (long i = 0; i < n; ++i) a[i] = (i + 1) * step;
}

void init_view1d_offset(double* a, double step, long first, long n) {
    for (long i = first; i < first + n; ++i) a[i - first] = i * step;
}

void muladdsub(double* o1, double* o2, double* o3, const double* p, const double* q, long n) {
    for (long i = 0; i < n; ++i) {
        o1[i] = p[i] * q[i];
        o2[i] = p[i] + q[i];
        o3[i] = p[i] - q[i];
    }
}

void nested_init(double* a, long n) {
    const long side = lround(cbrt(n));
    for (long k = 0; k < side; ++k)
        for (long j = 0; j < side; ++j)
            for (long i = 0; i < side; ++i) a[(k * side + j) * side + i] = 1e-8 * i * j * k;
}

void diff_predict(double* p, const double* c, long n) {
    for (long i = 0; i < n; ++i) {
        double difference = c[4 * n + i];
        for (int m = 4; m <= 13; ++m) {
            const double next = difference - p[m * n + i];
            p[m * n + i] = difference;
            difference = next;
        }
    }
}

void eos(double* x, const double* y, const double* z, const double* u, double q, double r, double t,
         long n) {
    for (long i = 0; i < n; ++i)
        x[i] = u[i] + r * (z[i] + r * y[i]) +
               t * (u[i + 3] + r * (u[i + 2] + r * u[i + 1]) +
                    t * (u[i + 6] + q * (u[i + 5] + q * u[i + 4])));
}

void first_diff(double* x, const double* y, long n) {
    for (long i = 0; i < n; ++i) x[i] = y[i + 1] - y[i];
}

void first_sum(double* x, const double* y, long n) {
    for (long i = 1; i < n; ++i) x[i] = y[i - 1] + y[i];
}

void gen_lin_recur(double* b, double* s, const double* p, const double* q, long n) {
    for (long i = 0; i < n; ++i) {
        b[i] = p[i] + s[i] * q[i];
        s[i] = b[i] - s[i];
    }
    for (long i = n - 1; i >= 0; --i) {
        b[i] = p[i] + s[i] * q[i];
        s[i] = b[i] - s[i];
    }
}

void hydro_1d(double* x, const double* y, const double* z, double q, double r, double t, long n) {
    for (long i = 0; i < n; ++i) x[i] = q + y[i] * (r * z[i + 10] + t * z[i + 11]);
}

void int_predict(double* p, double w6, double w7, double w8, double w9, double w10, double w11,
                 double w12, double c, long n) {
    const double weights[] = {w6, w7, w8, w9, w10, w11, w12};
    for (long i = 0; i < n; ++i) {
        double total = 0;
        for (int m = 12; m >= 6; --m) total += weights[m - 6] * p[m * n + i];
        p[i] = total + c * (p[4 * n + i] + p[5 * n + i]) + p[2 * n + i];
    }
}

void planckian(double* y, double* w, const double* x, const double* u, const double* v, long n) {
    for (long i = 0; i < n; ++i) {
        y[i] = u[i] / v[i];
        w[i] = x[i] / (exp(y[i]) - 1);
    }
}

void tridiag_elim(double* o, const double* x, const double* y, const double* z, long n) {
    for (long i = 1; i < n; ++i) o[i] = z[i] * (y[i] - x[i - 1]);
}

static double sound_speed(double squared) {
    return squared <= 1.111111e-37 ? 3.333333e-19 : sqrt(squared);
}

static double limited(double energy, double cut, double least) {
    if (fabs(energy) < cut) energy = 0;
    return energy < least ? least : energy;
}

void energy(double* e, double* q, const double* e0, const double* delta, const double* p,
            const double* p0, const double* q0, const double* w, const double* c, const double* ph,
            const double* b, const double* pb, const double* ql, const double* qq, const double* v,
            double rho, double e_cut, double e_min, double q_cut, long n) {
    for (long i = 0; i < n; ++i) {
        const double half = 1 / (1 + c[i]);
        e[i] = e0[i] - 0.5 * delta[i] * (p0[i] + q0[i]) + 0.5 * w[i];
        q[i] = delta[i] > 0
                   ? 0
                   : sound_speed((pb[i] * e[i] + half * half * b[i] * ph[i]) / rho) * ql[i] + qq[i];
        e[i] += 0.5 * delta[i] * (3 * (p0[i] + q0[i]) - 4 * (ph[i] + q[i]));
        e[i] = limited(e[i] + 0.5 * w[i], e_cut, e_min);
        const double late = v[i] * v[i] * b[i] * p[i];
        const double guess =
            delta[i] > 0 ? 0 : sound_speed((pb[i] * e[i] + late) / rho) * ql[i] + qq[i];
        e[i] = limited(
            e[i] - (7 * (p0[i] + q0[i]) - 8 * (ph[i] + q[i]) + (p[i] + guess)) * delta[i] / 6,
            e_cut, e_min);
        if (delta[i] > 0) continue;
        q[i] = sound_speed((pb[i] * e[i] + late) / rho) * ql[i] + qq[i];
        if (fabs(q[i]) < q_cut) q[i] = 0;
    }
}

void pressure(double* b, double* p, const double* c, const double* e, const double* v, double kappa,
              double p_cut, double p_min, double v_max, long n) {
    for (long i = 0; i < n; ++i) b[i] = kappa * (c[i] + 1);
    for (long i = 0; i < n; ++i) {
        p[i] = b[i] * e[i];
        if (fabs(p[i]) < p_cut) p[i] = 0;
        if (v[i] >= v_max) p[i] = 0;
        if (p[i] < p_min) p[i] = p_min;
    }
}
