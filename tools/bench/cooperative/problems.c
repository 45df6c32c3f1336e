/* The problems, their sizes and their data. */
#include "cooperative/cooperative.h"
#include "nbody/gravity.h"

#include <float.h>
#include <stdlib.h>

enum {
    BAND = 2048 /* how far from the diagonal the entries of a sparse matrix lie */
};

static tenon_buffer view_as(tenon_buffer buffer, tenon_type type)
{
    BENCH_OK(tenon_buffer_view(buffer, type, &buffer));
    return buffer;
}

static cooperative_data make_nbody(const bench *on, int64_t n, int variety)
{
    (void)variety;
    const tenon_buffer bodies = bench_random_buffer(on, "bodies", TENON_F32, 4 * n, 1);
    return (cooperative_data){
        .softening = 0.1F,
        .inputs = {view_as(bodies, TENON_STRUCT(body))},
        .input_count = 1,
        .output = view_as(bench_zeros(on, "accelerations", TENON_F32, 3 * n), TENON_STRUCT(vector)),
        .number = TENON_F32,
        .range = tenon_groups((n + TILE - 1) / TILE, TILE),
        .tolerance = 16 * (double)n * FLT_EPSILON,
        .compute_bound = true};
}

static cooperative_data make_normalise(const bench *on, int64_t n, int variety)
{
    (void)variety;
    return (cooperative_data){.inputs = {bench_random_buffer(on, "in", TENON_F32, n * COLUMNS, 1)},
                              .input_count = 1,
                              .output = bench_zeros(on, "out", TENON_F32, n * COLUMNS),
                              .number = TENON_F32,
                              .range = tenon_groups(n, GROUP),
                              .tolerance = 2 * FLT_EPSILON};
}

/* Takes over `host`. */
static tenon_buffer send_indices(const bench *on, const char *label, int32_t *host, int64_t count)
{
    const tenon_buffer buffer = bench_zeros(on, label, TENON_I32, count);
    BENCH_OK(tenon_upload(on->stream, buffer, host, bench_bytes(buffer)));
    free(host);
    return buffer;
}

/* A row has from 1 to 7 entries for each lane. They lie in three runs of neighbouring columns,
 * which start at random within a band. */
static cooperative_data make_csr(const bench *on, int64_t n, int lanes)
{
    int32_t *starts = bench_allocate((size_t)(n + 1) * sizeof *starts);
    starts[0] = 0;
    for (int64_t row = 0; row < n; ++row)
        starts[row + 1] = starts[row] + (int32_t)(lanes * (4 + 3 * bench_random(1, row)));
    const int64_t entries = starts[n];
    int32_t *columns = bench_allocate((size_t)entries * sizeof *columns);
    for (int64_t row = 0; row < n; ++row) {
        const int32_t run = (starts[row + 1] - starts[row] + 2) / 3;
        for (int32_t first = starts[row]; first < starts[row + 1]; first += run) {
            const int64_t column = row + BAND * n + (int64_t)(BAND * bench_random(2, first));
            for (int32_t k = first; k < first + run && k < starts[row + 1]; ++k)
                columns[k] = (int32_t)((column + k - first) % n);
        }
    }
    return (cooperative_data){.inputs = {send_indices(on, "starts", starts, n + 1),
                                         send_indices(on, "columns", columns, entries),
                                         bench_random_buffer(on, "values", TENON_F64, entries, 3),
                                         bench_random_buffer(on, "x", TENON_F64, n, 4)},
                              .input_count = 4,
                              .output = bench_zeros(on, "y", TENON_F64, n),
                              .number = TENON_F64,
                              .range = tenon_groups((n * lanes + GROUP - 1) / GROUP, GROUP),
                              .tolerance = 64 * lanes * DBL_EPSILON};
}

static cooperative_data make_sgemm(const bench *on, int64_t n, int variety)
{
    (void)variety;
    return (cooperative_data){.inputs = {bench_random_buffer(on, "a", TENON_F32, n * n, 1),
                                         bench_random_buffer(on, "b", TENON_F32, n * n, 2)},
                              .input_count = 2,
                              .output = bench_zeros(on, "c", TENON_F32, n * n),
                              .number = TENON_F32,
                              .range = tenon_groups(n / EDGE * (n / EDGE), GROUP),
                              .tolerance = 4 * (double)n * FLT_EPSILON,
                              .compute_bound = true};
}

/* The work is the same for any derivative matrix and metric, so they are random too. */
static cooperative_data make_laplacian(const bench *on, int64_t n, int order)
{
    const int64_t edge = order + 1, plane = edge * edge, nodes = n * edge * plane;
    return (cooperative_data){.inputs = {bench_random_buffer(on, "derivative", TENON_F64, plane, 1),
                                         bench_random_buffer(on, "metric", TENON_F64, 6 * nodes, 2),
                                         bench_random_buffer(on, "u", TENON_F64, nodes, 3)},
                              .input_count = 3,
                              .output = bench_zeros(on, "w", TENON_F64, nodes),
                              .number = TENON_F64,
                              .range = tenon_groups(n, plane),
                              .tolerance = 16 * (double)plane * DBL_EPSILON};
}

/* All but n-body and the matrix product are too large for a cache, except in a quick run. */
const cooperative_problem cooperative_problems[] = {
    {"nbody", "bench-nbody", "attract", make_nbody, 0, false, 600, 1 << 13, 1 << 17},
    {"normalise", "bench-cooperative", "normalise", make_normalise, 0, false, 9, 1 << 14, 1 << 16},
    {"csr4", "bench-cooperative", "csr4", make_csr, 4, true, 301, 1 << 19, 1 << 21},
    {"csr8", "bench-cooperative", "csr8", make_csr, 8, true, 301, 1 << 18, 1 << 20},
    {"csr16", "bench-cooperative", "csr16", make_csr, 16, true, 301, 1 << 17, 1 << 19},
    {"sgemm", "bench-cooperative", "sgemm", make_sgemm, 0, false, 256, 1024, 4096},
    {"laplacian7", "bench-laplacian7", "stiffness", make_laplacian, 7, true, 5, 4096, 32768},
    {"laplacian11", "bench-laplacian11", "stiffness", make_laplacian, 11, true, 5, 1024, 8192},
    {"laplacian15", "bench-laplacian15", "stiffness", make_laplacian, 15, true, 5, 512, 4096},
    {0}};
