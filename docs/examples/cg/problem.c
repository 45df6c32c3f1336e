#include "problem.h"

#include "try.h"

#include <tenon/plugin.h>

#include <math.h>
#include <stdlib.h>

/* Zero on the planes just outside the cube, and no eigenvector. */
static double bump(const problem *cube, int64_t index)
{
    const double t = (double)(index + 1) / (double)(cube->side + 1);
    return 4 * t * (1 - t) * exp(t);
}

double complex problem_solution(const problem *cube, int64_t i, int64_t j, int64_t k)
{
    const double complex twist = cube->type == TENON_F64 ? 1 : cexp(0.1 * I * (double)(j - 2 * k));
    return twist * bump(cube, i) * bump(cube, j) * bump(cube, k);
}

double complex problem_right_side(const problem *cube, int64_t i, int64_t j, int64_t k)
{
    return 6 * problem_solution(cube, i, j, k) - cube->hop * problem_solution(cube, i + 1, j, k) -
           conj(cube->hop) * problem_solution(cube, i - 1, j, k) -
           problem_solution(cube, i, j + 1, k) - problem_solution(cube, i, j - 1, k) -
           problem_solution(cube, i, j, k + 1) - problem_solution(cube, i, j, k - 1);
}

tenon_status problem_upload(tenon_stream *stream, const problem *cube, problem_field *field,
                            int64_t first, int64_t planes, tenon_buffer *buffer)
{
    const int64_t side = cube->side, count = side * side * planes;
    TRY(tenon_alloc(stream, "field", cube->type, count, buffer));
    const size_t bytes = (size_t)count * tenon_type_size(cube->type);
    double *host = malloc(bytes + 1), *next = host;
    if (!host)
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host lacks %zu bytes for a field", bytes);
    for (int64_t at = 0; at < count; ++at) {
        const double complex value =
            field(cube, at % side, at / side % side, first + at / side / side);
        *next++ = creal(value);
        if (cube->type == TENON_C128)
            *next++ = cimag(value);
    }
    const tenon_status status = tenon_upload(stream, *buffer, host, bytes);
    free(host);
    return status;
}
