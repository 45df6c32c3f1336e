/* Packing and unpacking the six faces of a cube, as one would by hand. Faces before `first_remote`
 * come from this rank's own opposite face. */
#include <omp.h>

#define AT(i, j, k) (((long)(k) * (n + 2) + (j)) * (n + 2) + (i))

/* `statement` sees a face, the cell's place in it, and its place in the field. */
#define EACH_CELL(low, high, statement)                          \
    for (int face = 0; face < 6; ++face) {                       \
        const int layer = face % 2 ? high : low;                 \
        const long base = face < 2   ? AT(layer, 1, 1)           \
                          : face < 4 ? AT(1, layer, 1)           \
                                     : AT(1, 1, layer);          \
        const long outer = face < 4 ? AT(0, 0, 1) : AT(0, 1, 0); \
        for (int b = first; b < last; ++b) {                     \
            if (face < 2)                                        \
                ROW(n + 2, statement)                            \
            else                                                 \
                ROW(1, statement)                                \
        }                                                        \
    }

#define ROW(inner, statement)                                                      \
    for (long a = 0; a < n; ++a) {                                                 \
        const long place = (long)b * n + a, cell = base + b * outer + a * (inner); \
        statement;                                                                 \
    }

/* Calls a function with the rows of each thread. */
#define ON_THREADS(function, ...)                                     \
    if (n < 64 || omp_get_max_threads() == 1)                         \
        function(0, n, __VA_ARGS__);                                  \
    else                                                              \
        _Pragma("omp parallel")                                       \
            function(n *omp_get_thread_num() / omp_get_num_threads(), \
                     n * (omp_get_thread_num() + 1) / omp_get_num_threads(), __VA_ARGS__)

static void pack_rows(int first, int last, int n, const double *restrict field,
                      double *restrict packed)
{
    EACH_CELL(1, n, packed[(long)face * n * n + place] = field[cell])
}

static void unpack_rows(int first, int last, int n, const double *const *faces,
                        double *restrict field)
{
    EACH_CELL(0, n + 1, field[cell] = faces[face][place])
}

void pack(int n, const double *field, double *packed)
{
    ON_THREADS(pack_rows, n, field, packed);
}

void unpack(int n, int first_remote, const double *packed, const double *arrived, double *field)
{
    const double *faces[6];
    for (long face = 0; face < 6; ++face)
        faces[face] = face < first_remote ? packed + (face ^ 1) * n * n : arrived + face * n * n;
    ON_THREADS(unpack_rows, n, faces, field);
}
