/* Rusanov steps of the Euler equations as a plain OpenMP loop over patches. Every extent is a
 * constant, and each face is evaluated once. */
#include <math.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

typedef struct plain_shape {
    int axes, edge, is_aos;
} plain_shape;

INLINE int plain_cells(plain_shape shape, int halo)
{
    const int edge = shape.edge + 2 * halo;
    return edge * edge * (shape.axes == 3 ? edge : 1);
}

INLINE int plain_offset(plain_shape shape, int halo, int x, int y, int z, int variable)
{
    const int edge = shape.edge + 2 * halo;
    const int cell = ((shape.axes == 3 ? z + halo : 0) * edge + y + halo) * edge + x + halo;
    return shape.is_aos ? cell * (shape.axes + 2) + variable
                        : variable * plain_cells(shape, halo) + cell;
}

/* Gives the largest absolute eigenvalue. */
INLINE double plain_flux(int axes, const double *q, int axis, double *flux)
{
    const double volume = 1 / q[0], velocity = q[1 + axis] * volume;
    double squared = 0;
    for (int a = 0; a < axes; ++a)
        squared += q[1 + a] * q[1 + a];
    const double pressure = 0.4 * (q[1 + axes] - 0.5 * squared * volume);
    for (int v = 0; v < axes + 2; ++v)
        flux[v] = velocity * q[v];
    flux[1 + axis] += pressure;
    flux[1 + axes] += velocity * pressure;
    return fabs(velocity) + sqrt(1.4 * pressure * volume);
}

/* The face below cell (x, y, z). */
INLINE void plain_face(plain_shape shape, int axis, int x, int y, int z, double ratio,
                       const double *restrict in, double *restrict out)
{
    const int dx = axis == 0, dy = axis == 1, dz = axis == 2, along = dx * x + dy * y + dz * z;
    double lower[5] = {0}, upper[5] = {0}, lower_flux[5] = {0}, upper_flux[5] = {0};
    for (int v = 0; v < shape.axes + 2; ++v) {
        lower[v] = in[plain_offset(shape, 1, x - dx, y - dy, z - dz, v)];
        upper[v] = in[plain_offset(shape, 1, x, y, z, v)];
    }
    const double a = plain_flux(shape.axes, lower, axis, lower_flux);
    const double b = plain_flux(shape.axes, upper, axis, upper_flux);
    for (int v = 0; v < shape.axes + 2; ++v) {
        const double flux =
            0.5 * (lower_flux[v] + upper_flux[v]) - 0.5 * (a > b ? a : b) * (upper[v] - lower[v]);
        if (along > 0)
            out[plain_offset(shape, 0, x - dx, y - dy, z - dz, v)] -= ratio * flux;
        if (along < shape.edge)
            out[plain_offset(shape, 0, x, y, z, v)] += ratio * flux;
    }
}

#define EACH_CELL(shape, extra_axis)                                                   \
    for (int z = 0; z < (shape.axes == 3 ? shape.edge + ((extra_axis) == 2) : 1); ++z) \
        for (int y = 0; y < shape.edge + ((extra_axis) == 1); ++y)                     \
            for (int x = 0; x < shape.edge + ((extra_axis) == 0); ++x)

INLINE double plain_patch(plain_shape shape, double ratio, const double *restrict in,
                          double *restrict out)
{
    EACH_CELL(shape, -1)
    {
        for (int v = 0; v < shape.axes + 2; ++v)
            out[plain_offset(shape, 0, x, y, z, v)] = in[plain_offset(shape, 1, x, y, z, v)];
    }
    EACH_CELL(shape, 0) plain_face(shape, 0, x, y, z, ratio, in, out);
    EACH_CELL(shape, 1) plain_face(shape, 1, x, y, z, ratio, in, out);
    if (shape.axes == 3) {
        EACH_CELL(shape, 2) plain_face(shape, 2, x, y, z, ratio, in, out);
    }
    double largest = 0;
    EACH_CELL(shape, -1)
    {
        double q[5] = {0}, flux[5] = {0};
        for (int v = 0; v < shape.axes + 2; ++v)
            q[v] = out[plain_offset(shape, 0, x, y, z, v)];
        for (int axis = 0; axis < shape.axes; ++axis) {
            const double speed = plain_flux(shape.axes, q, axis, flux);
            largest = speed > largest ? speed : largest;
        }
    }
    return largest;
}

/* The benchmark also includes this file, without OpenMP, to verify results. */
#ifdef _OPENMP
#define LOOP(name, axes, edge, is_aos)                                                         \
    void name(int64_t count, double ratio, const double *in, double *out, double *speeds)      \
    {                                                                                          \
        _Pragma("omp parallel for") for (int64_t p = 0; p < count; ++p)                        \
        {                                                                                      \
            const plain_shape shape = {axes, edge, is_aos};                                    \
            speeds[p] = plain_patch(shape, ratio, in + p * plain_cells(shape, 1) * (axes + 2), \
                                    out + p * plain_cells(shape, 0) * (axes + 2));             \
        }                                                                                      \
    }

LOOP(euler_2d_soa, 2, 16, 0)
LOOP(euler_2d_aos, 2, 16, 1)
LOOP(euler_3d_soa, 3, 8, 0)
LOOP(euler_3d_aos, 3, 8, 1)
#endif
