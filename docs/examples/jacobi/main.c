/* Solves A x = b for a small sparse matrix by Jacobi's method, and checks the solution. */
#include <tenon/sparse.h>
#include <tenon/vec.h>

#include <stdio.h>
#include <stdlib.h>

/* Hands a failure to the caller. Closing the device releases whatever was made before it. */
#define TRY TENON_TRY

enum {
    N = 4,
    ENTRIES = 9,
    SWEEPS = 30
};

/*  4 -1  .  .       1       2
 * -1  4 -1  .   x   2   =   4
 *  . -1  4 -1       3       6
 *  .  .  .  2       4       8 */
static const int32_t row_offsets[N + 1] = {0, 2, 5, 8, 9};
static const int32_t column_indices[ENTRIES] = {0, 1, 0, 1, 2, 1, 2, 3, 3};
static const float entry_values[ENTRIES] = {4, -1, -1, 4, -1, -1, 4, -1, 2};
static const float right_side[N] = {2, 4, 6, 8};

static tenon_status put(tenon_stream *stream, const char *label, tenon_type type, int64_t count,
                        const void *host, tenon_buffer *buffer)
{
    TRY(tenon_alloc(stream, label, type, count, buffer));
    return tenon_upload(stream, *buffer, host, (size_t)count * tenon_type_size(type));
}

static tenon_status solve(tenon_stream *stream, float solution[N])
{
    tenon_buffer offsets, indices, values, b, x, r, diagonal;
    TRY(put(stream, "offsets", TENON_I32, N + 1, row_offsets, &offsets));
    TRY(put(stream, "indices", TENON_I32, ENTRIES, column_indices, &indices));
    TRY(put(stream, "values", TENON_F32, ENTRIES, entry_values, &values));
    TRY(put(stream, "b", TENON_F32, N, right_side, &b));
    TRY(tenon_alloc_filled(stream, "x", TENON_F32, N, TENON_ARG(0), &x));
    TRY(tenon_alloc(stream, "r", TENON_F32, N, &r));
    TRY(tenon_alloc(stream, "diagonal", TENON_F32, N, &diagonal));

    tenon_sparse_plan plan;
    TRY(tenon_sparse_plan_create(stream, N, N, offsets, indices, 0, &plan));
    TRY(tenon_sparse_diagonal(stream, &plan, diagonal, values));
    for (int sweep = 0; sweep < SWEEPS; ++sweep) {
        /* x += (b - A x) / diagonal */
        TRY(tenon_vec_copy(stream, r, b));
        TRY(tenon_sparse_multiply(stream, &plan, TENON_SPARSE_PLAIN, r, TENON_ARG(-1), values, x,
                                  TENON_ARG(1)));
        TRY(tenon_vec_divide(stream, r, r, diagonal));
        TRY(tenon_vec_axpy(stream, x, TENON_ARG(1), r));
    }
    TRY(tenon_sparse_plan_destroy(stream, &plan));
    return tenon_download(stream, solution, x, N * sizeof *solution);
}

int main(void)
{
    tenon_device *device = NULL;
    float x[N] = {0};
    tenon_status status = tenon_device_open(NULL, &device);
    if (status == TENON_OK)
        status = solve(tenon_device_stream(device), x);
    if (status != TENON_OK)
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
    int wrong = tenon_device_close(device) != TENON_OK;
    for (int i = 0; i < N && status == TENON_OK; ++i) {
        const float error = x[i] - (float)(i + 1);
        printf("x[%d] = %g\n", i, x[i]);
        wrong += !(error * error < 1e-10F);
    }
    return status == TENON_OK && !wrong ? EXIT_SUCCESS : EXIT_FAILURE;
}
