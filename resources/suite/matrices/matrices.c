// The matrix kernels, one element after another. Inner loops run along rows.

void product(double* restrict c, const double* a, const double* b, int n, int depth, double scale,
             double offset) {
    const long slab = 32;  // rows of b, which stay in the cache for all rows of c
    for (long at = 0; at < (long)n * n; ++at) c[at] = 0;
    for (long first = 0; first < depth; first += slab)
        for (long i = 0; i < n; ++i)
            for (long k = first; k < first + slab && k < depth; ++k)
                for (long j = 0; j < n; ++j) c[i * n + j] += a[i * depth + k] * b[k * n + j];
    for (long at = 0; at < (long)n * n; ++at) c[at] = scale * c[at] + offset;
}

static double dot(const double* a, const double* b, long n) {
    double sum = 0;
    for (long j = 0; j < n; ++j) sum += a[j] * b[j];
    return sum;
}

void atax(double* y, double* t, const double* a, const double* x, int n) {
    for (long j = 0; j < n; ++j) y[j] = 0;
    for (long i = 0; i < n; ++i) {
        t[i] = dot(a + i * n, x, n);
        for (long j = 0; j < n; ++j) y[j] += a[i * n + j] * t[i];
    }
}

void mvt(double* x1, double* x2, const double* a, const double* y1, const double* y2, int n) {
    for (long i = 0; i < n; ++i) {
        x1[i] += dot(a + i * n, y1, n);
        for (long j = 0; j < n; ++j) x2[j] += a[i * n + j] * y2[j];
    }
}

void gesummv(double* y, const double* a, const double* b, const double* x, double alpha,
             double beta, int n) {
    for (long i = 0; i < n; ++i) y[i] = alpha * dot(a + i * n, x, n) + beta * dot(b + i * n, x, n);
}

void gemver(double* a, double* w, double* x, const double* u1, const double* v1, const double* u2,
            const double* v2, const double* y, const double* z, double alpha, double beta, int n) {
    for (long i = 0; i < n; ++i) {
        for (long j = 0; j < n; ++j) {
            a[i * n + j] += u1[i] * v1[j] + u2[i] * v2[j];
            x[j] += beta * a[i * n + j] * y[i];
        }
    }
    for (long i = 0; i < n; ++i) x[i] += z[i];
    for (long i = 0; i < n; ++i) w[i] += alpha * dot(a + i * n, x, n);
}

// One of ADI's sweeps. A line's elements are `along` apart, and lines are `across` apart.
void sweep(double* to, const double* from, double* p, double* q, int along, int across, double k,
           double k_across, int n) {
    for (long i = 1; i < n - 1; ++i) {
        p[0] = 0;
        q[0] = 1;
        for (long j = 1; j < n - 1; ++j) {
            const double* centre = from + i * across + j * along;
            const double r = k_across * centre[-across] + (1 - 2 * k_across) * centre[0] +
                             k_across * centre[across];
            const double pivot = 1 + 2 * k - k * p[j - 1];
            p[j] = k / pivot;
            q[j] = (r + k * q[j - 1]) / pivot;
        }
        double* line = to + i * across;
        line[0] = line[(n - 1L) * along] = 1;
        for (long j = n - 2; j > 0; --j) line[j * along] = p[j] * line[(j + 1) * along] + q[j];
    }
}

void floyd_warshall(double* restrict shorter, const double* paths, int k, int n) {
    for (long i = 0; i < n; ++i) {
        for (long j = 0; j < n; ++j) {
            const double direct = paths[i * n + j];
            const double detour = paths[i * n + k] + paths[(long)k * n + j];
            shorter[i * n + j] = direct < detour ? direct : detour;
        }
    }
}

void ltimes(double* phi, const double* ell, const double* psi, long rows) {
    for (long row = 0; row < rows; ++row)
        for (long m = 0; m < 25; ++m) phi[row * 25 + m] += dot(ell + m * 64, psi + row * 64, 64);
}

// Applies a matrix of `made` x `given` to the middle axis of outer x given x inner values.
static void contract(double* to, const double* from, const double* matrix, int made, int given,
                     int outer, int inner) {
    for (int o = 0; o < outer; ++o) {
        for (int m = 0; m < made; ++m) {
            for (int i = 0; i < inner; ++i) {
                double sum = 0;
                for (int k = 0; k < given; ++k)
                    sum += matrix[m * given + k] * from[(o * given + k) * inner + i];
                to[(o * made + m) * inner + i] = sum;
            }
        }
    }
}

void mass3dpa(double* y, const double* b, const double* bt, const double* d, const double* x,
              long count) {
    for (long element = 0; element < count; ++element) {
        double one[125], other[125];
        contract(one, x + element * 64, b, 5, 4, 16, 1);
        contract(other, one, b, 5, 4, 4, 5);
        contract(one, other, b, 5, 4, 1, 25);
        for (int at = 0; at < 125; ++at) one[at] *= d[element * 125 + at];
        contract(other, one, bt, 4, 5, 25, 1);
        contract(one, other, bt, 4, 5, 5, 4);
        contract(other, one, bt, 4, 5, 1, 16);
        for (int at = 0; at < 64; ++at) y[element * 64 + at] += other[at];
    }
}
