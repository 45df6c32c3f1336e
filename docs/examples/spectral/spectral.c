/* Takes the Laplacian of a plane wave with spectral elements, in a periodic, sheared box. The exact
 * answer is -|k|^2 times the wave, and the error must fall exponentially with the order. */
#include <tenon/tenon.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    N = ORDER + 1, /* nodes along an edge of an element */
    NODES = N * N * N,
    ACROSS = 3, /* elements along an edge of the box */
    ELEMENTS = ACROSS * ACROSS * ACROSS,
    SIDE = ACROSS * ORDER, /* distinct points along an edge of the box */
    POINTS = SIDE * SIDE * SIDE
};

#define CHECK(call)                                                                     \
    do {                                                                                \
        const tenon_status status = (call);                                             \
        if (status != TENON_OK) {                                                       \
            fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error()); \
            return EXIT_FAILURE;                                                        \
        }                                                                               \
    } while (0)

/* The gradients of the coordinates r, s and t, each of which spans 2 in an element. */
static const double gradients[3][3] = {{1.0, 0.3, 0.1}, {0.2, 0.9, -0.4}, {0.5, 0.1, 1.2}};

/* The Gauss-Lobatto rule on [-1, 1], and the matrix that differentiates at its nodes. */
static double nodes[N], weights[N], derivative[N][N];

static double legendre(int degree, double x)
{
    double previous = 0, p = 1;
    for (int n = 1; n <= degree; ++n) {
        const double next = ((2 * n - 1) * x * p - (n - 1) * previous) / n;
        previous = p;
        p = next;
    }
    return p;
}

/* The nodes are the roots of x P_ORDER - P_(ORDER-1), whose slope is N P_ORDER. */
static void make_rule(void)
{
    double p[N];
    for (int i = 0; i < N; ++i) {
        double x = -cos(acos(-1) * i / ORDER);
        for (int newton = 0; newton < 10; ++newton)
            x -= (x - legendre(ORDER - 1, x) / legendre(ORDER, x)) / N;
        nodes[i] = x;
        p[i] = legendre(ORDER, x);
        weights[i] = 2 / (ORDER * N * p[i] * p[i]);
    }
    for (int i = 0; i < N; ++i)
        for (int m = 0; m < N; ++m)
            if (m != i) {
                derivative[i][m] = p[i] / (p[m] * (nodes[i] - nodes[m]));
                derivative[i][i] -= derivative[i][m];
            }
}

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

typedef struct node {
    int point; /* which it shares with the nodes of the elements that meet there */
    double weight;
    double sum; /* r + s + t, measured from the box's corner */
} node;

static node node_at(int element, int index)
{
    node self = {.weight = 1};
    for (int axis = 0; axis < 3; ++axis, element /= ACROSS, index /= N) {
        self.point = self.point * SIDE + (element % ACROSS * ORDER + index % N) % SIDE;
        self.weight *= weights[index % N];
        self.sum += 2 * (element % ACROSS) + 1 + nodes[index % N];
    }
    return self;
}

/* The wave is sin(frequency (r + s + t)), which has one period along each edge of the box. */
static const double frequency = 3.14159265358979323846 / ACROSS;
static double metric[ELEMENTS][6][NODES], u[ELEMENTS][NODES], w[ELEMENTS][NODES];

static void make_problem(void)
{
    for (int e = 0; e < ELEMENTS; ++e)
        for (int n = 0; n < NODES; ++n) {
            const node here = node_at(e, n);
            u[e][n] = sin(frequency * here.sum);
            for (int a = 0, entry = 0; a < 3; ++a)
                for (int b = a; b < 3; ++b)
                    metric[e][entry++][n] = here.weight * dot(gradients[a], gradients[b]);
        }
}

/* At each point, minus the Laplacian is the sum of its nodes' w over the sum of their weights. */
static double largest_error(void)
{
    static double sums[POINTS], masses[POINTS];
    for (int e = 0; e < ELEMENTS; ++e)
        for (int n = 0; n < NODES; ++n) {
            const node here = node_at(e, n);
            sums[here.point] += w[e][n];
            masses[here.point] += here.weight;
        }
    double k[3], largest = 0;
    for (int x = 0; x < 3; ++x)
        k[x] = frequency * (gradients[0][x] + gradients[1][x] + gradients[2][x]);
    for (int e = 0; e < ELEMENTS; ++e)
        for (int n = 0; n < NODES; ++n) {
            const int point = node_at(e, n).point;
            const double error = fabs(sums[point] / masses[point] / dot(k, k) - u[e][n]);
            if (isnan(error) || error > largest)
                largest = error;
        }
    return largest;
}

static tenon_status send(tenon_stream *stream, const char *label, const void *host, size_t bytes,
                         tenon_buffer *buffer)
{
    const tenon_status status =
        tenon_alloc(stream, label, TENON_F64, (int64_t)(bytes / sizeof(double)), buffer);
    return status == TENON_OK ? tenon_upload(stream, *buffer, host, bytes) : status;
}

int main(void)
{
    make_rule();
    make_problem();

    tenon_device *device;
    tenon_module *spectral;
    tenon_kernel *stiffness;
    tenon_buffer d, g, in, out;
    CHECK(tenon_device_open(NULL, &device));
    tenon_stream *stream = tenon_device_stream(device);
    CHECK(tenon_module_load(device, "spectral", &spectral));
    CHECK(tenon_kernel_get(spectral, "stiffness", &stiffness));
    CHECK(send(stream, "derivative", derivative, sizeof derivative, &d));
    CHECK(send(stream, "metric", metric, sizeof metric, &g));
    CHECK(send(stream, "u", u, sizeof u, &in));
    CHECK(tenon_alloc(stream, "w", TENON_F64, in.count, &out));
    CHECK(TENON_LAUNCH(stream, stiffness, tenon_groups(ELEMENTS, (int64_t)N * N), ELEMENTS, d, g,
                       in, out));
    CHECK(tenon_download(stream, w, out, sizeof w));
    CHECK(tenon_device_close(device));

    /* Rounding sets a floor under the error. */
    const double error = largest_error(), allowed = fmax(40 * pow(7, -ORDER), 1e-9);
    printf("order %d: the relative error is %.1e, and %.1e is allowed\n", ORDER, error, allowed);
    return error < allowed ? EXIT_SUCCESS : EXIT_FAILURE;
}
