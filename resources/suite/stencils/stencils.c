// The stencils, one element after another.

static void jacobi_1d_sweep(double* restrict to, const double* restrict from, long n) {
    for (long i = 1; i < n - 1; ++i) to[i] = 0.33333 * (from[i - 1] + from[i] + from[i + 1]);
}

void jacobi_1d(double* a, double* b, long n) {
    for (int step = 0; step < 16; ++step) {
        jacobi_1d_sweep(b, a, n);
        jacobi_1d_sweep(a, b, n);
    }
}

static void jacobi_2d_sweep(double* restrict to, const double* restrict from, long n) {
    for (long i = 1; i < n - 1; ++i) {
        for (long at = i * n + 1; at < i * n + n - 1; ++at)
            to[at] = 0.2 * (from[at] + from[at - 1] + from[at + 1] + from[at + n] + from[at - n]);
    }
}

void jacobi_2d(double* a, double* b, long n) {
    for (int step = 0; step < 40; ++step) {
        jacobi_2d_sweep(b, a, n);
        jacobi_2d_sweep(a, b, n);
    }
}

static double curvature(const double* x, long stride) {
    return x[stride] - 2 * x[0] + x[-stride];
}

static void heat_3d_sweep(double* restrict to, const double* restrict from, long n) {
    for (long i = 1; i < n - 1; ++i) {
        for (long j = 1; j < n - 1; ++j) {
            for (long k = 1; k < n - 1; ++k) {
                const long at = (i * n + j) * n + k;
                const double* x = from + at;
                to[at] = 0.125 * (curvature(x, n * n) + curvature(x, n) + curvature(x, 1)) + x[0];
            }
        }
    }
}

void heat_3d(double* a, double* b, long n) {
    for (int step = 0; step < 20; ++step) {
        heat_3d_sweep(b, a, n);
        heat_3d_sweep(a, b, n);
    }
}

void fdtd_2d(double* h, double* x, double* y, const double* source, long n) {
    for (int step = 0; step < 40; ++step) {
        for (long j = 0; j < n; ++j) y[j] = source[step];
        for (long at = n; at < n * n; ++at) y[at] -= 0.5 * (h[at] - h[at - n]);
        for (long i = 0; i < n; ++i) {
            for (long at = i * n + 1; at < i * n + n; ++at) x[at] -= 0.5 * (h[at] - h[at - 1]);
        }
        for (long i = 0; i < n - 1; ++i) {
            for (long at = i * n; at < i * n + n - 1; ++at)
                h[at] -= 0.7 * (x[at + 1] - x[at] + y[at + n] - y[at]);
        }
    }
}

static double hydro_force(const double* a, const double* b, const double* x, long at, long n) {
    return a[at] * (x[at] - x[at + 1]) - a[at - 1] * (x[at] - x[at - 1]) -
           b[at] * (x[at] - x[at - n]) + b[at + n] * (x[at] - x[at + n]);
}

void hydro_2d(double* new_r, double* new_z, double* u, double* v, double* a, double* b,
              const double* m, const double* p, const double* q, const double* r, const double* z,
              long n) {
    for (long k = 1; k < n - 1; ++k) {
        for (long at = k * n + 1; at < k * n + n - 1; ++at) {
            const long west = at - 1, south_west = at + n - 1;
            a[at] = (p[south_west] + q[south_west] - p[west] - q[west]) * (r[at] + r[west]) /
                    (m[west] + m[south_west]);
            b[at] = (p[west] + q[west] - p[at] - q[at]) * (r[at] + r[at - n]) / (m[at] + m[west]);
        }
    }
    for (long k = 1; k < n - 1; ++k) {
        for (long at = k * n + 1; at < k * n + n - 1; ++at) {
            u[at] += 0.0041 * hydro_force(a, b, z, at, n);
            v[at] += 0.0041 * hydro_force(a, b, r, at, n);
            new_r[at] = r[at] + 0.0037 * u[at];
            new_z[at] = z[at] + 0.0037 * v[at];
        }
    }
}

void fir(double* out, const double* x, const double* coefficients, long n) {
    for (long i = 0; i < n - 16; ++i) {
        double sum = 0;
        for (int tap = 0; tap < 16; ++tap) sum += coefficients[tap] * x[i + tap];
        out[i] = sum;
    }
}

// (a + b) . (c x d)
static double volume_term(const double* a, const double* b, const double* c, const double* d) {
    return (a[0] + b[0]) * (c[1] * d[2] - c[2] * d[1]) +
           (a[1] + b[1]) * (c[2] * d[0] - c[0] * d[2]) +
           (a[2] + b[2]) * (c[0] * d[1] - c[1] * d[0]);
}

void vol3d(double* volume, const double* x, const double* y, const double* z, int side) {
    const long p = side, area = p * p, margin = 1 + p + area;
    const double* axes[3] = {x, y, z};
    for (long zone = margin; zone < area * p - margin; ++zone) {
        double d71[3], d72[3], d74[3], d30[3], d50[3], d60[3];
        for (int axis = 0; axis < 3; ++axis) {
            const double* node = axes[axis] + zone;
            d71[axis] = node[margin] - node[1];
            d72[axis] = node[margin] - node[p];
            d74[axis] = node[margin] - node[area];
            d30[axis] = node[p + 1] - node[0];
            d50[axis] = node[area + 1] - node[0];
            d60[axis] = node[area + p] - node[0];
        }
        volume[zone] = (volume_term(d71, d60, d72, d30) + volume_term(d72, d50, d74, d60) +
                        volume_term(d74, d30, d74, d60) + volume_term(d74, d30, d71, d50)) /
                       12;
    }
}

static double change_along(const double* f, long pitch) {
    return 0.5 * (f[1] + f[pitch + 1] - f[pitch] - f[0]);
}

static double change_across(const double* f, long pitch) {
    return 0.5 * (f[pitch + 1] + f[pitch] - f[0] - f[1]);
}

static double corner_sum(const double* f, long pitch) {
    return f[1] + f[pitch + 1] + f[pitch] + f[0];
}

void del_dot_vec_2d(double* divergence, const double* x, const double* y, const double* u,
                    const double* v, const long* zones, long n) {
    const long pitch = n + 4;
    for (long i = 0; i < n * n; ++i) {
        const long at = zones[i];
        const double xa = change_along(x + at, pitch), xb = change_across(x + at, pitch);
        const double ya = change_along(y + at, pitch), yb = change_across(y + at, pitch);
        const double ua = change_along(u + at, pitch), ub = change_across(u + at, pitch);
        const double va = change_along(v + at, pitch), vb = change_across(v + at, pitch);
        const double per_area = 1 / (xa * yb - xb * ya + 1e-20);
        divergence[at] = per_area * (ua * yb - ub * ya) + per_area * (vb * xa - va * xb) +
                         corner_sum(v + at, pitch) / corner_sum(y + at, pitch);
    }
}

void haloexchange(double* fields, double* packed, const int* sources, const int* targets,
                  const int* starts, long cells) {
    double* next = packed;
    for (int region = 0; region < 26; ++region) {
        for (int field = 0; field < 3; ++field) {
            for (int i = starts[region]; i < starts[region + 1]; ++i)
                *next++ = fields[field * cells + sources[i]];
        }
    }
    next = packed;
    for (int region = 0; region < 26; ++region) {
        for (int field = 0; field < 3; ++field) {
            for (int i = starts[region]; i < starts[region + 1]; ++i)
                fields[field * cells + targets[i]] = *next++;
        }
    }
}
