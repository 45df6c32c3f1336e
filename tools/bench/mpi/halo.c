/* A halo exchange beside hand-written pack, Irecv, Isend and unpack; and the making of its plan. */
#include "halo.h"

#include <stdlib.h>
#include <string.h>

BENCH_SOURCE(cpu_source, "halo.c");

static const tenon_halo_data doubles = {.type = TENON_F64};

static void run_exchange(void *context, int64_t repeats)
{
    const halo_work *work = context;
    for (int64_t i = 0; i < repeats; ++i) {
        BENCH_OK(
            tenon_halo_begin(work->on->stream, work->halo, TENON_HALO_INSERT, &work->field, 1));
        BENCH_OK(tenon_halo_end(work->halo));
    }
    BENCH_OK(tenon_sync(work->on->stream));
}

static void run_planning(void *context, int64_t repeats)
{
    const halo_work *work = context;
    for (int64_t i = 0; i < repeats; ++i) {
        tenon_halo *halo = NULL;
        BENCH_OK(tenon_halo_create_grid(bench_mpi, &work->grid, doubles, &halo));
        BENCH_OK(tenon_halo_destroy(halo));
    }
}

bench_row halo_row(halo_work *work)
{
    return (bench_row){.name = "halo.exchange",
                       .size = (int64_t)work->n * work->n * work->n,
                       .tenon = {.run = run_exchange},
                       .baseline = {.name = "pack, Isend, Irecv, unpack"},
                       .context = work,
                       .target = 1 / 1.05};
}

void halo_trade(const halo_work *work, const double *packed, double *arrived)
{
    const int face_cells = work->n * work->n;
    MPI_Request requests[2 * FACES];
    int count = 0;
    for (int face = work->first_remote; face < FACES; ++face)
        MPI_Irecv(arrived + face * face_cells, face_cells, MPI_DOUBLE, work->neighbours[face],
                  face ^ 1, MPI_COMM_WORLD, &requests[count++]);
    for (int face = work->first_remote; face < FACES; ++face)
        MPI_Isend(packed + face * face_cells, face_cells, MPI_DOUBLE, work->neighbours[face], face,
                  MPI_COMM_WORLD, &requests[count++]);
    MPI_Status statuses[2 * FACES];
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it ignores the count */
    MPI_Waitall(count, requests, statuses);
}

/* A cell's number in the whole grid, or -1 if it is outside the block on more axes than allowed. */
static double value_at(const halo_work *work, int64_t cell, int most_axes_outside)
{
    const int side = work->n + 2;
    int64_t number = 0;
    for (int axis = 0; axis < 3; ++axis, cell /= side) {
        const int64_t local = cell % side - 1, cells = work->grid.cells[axis];
        most_axes_outside -= local < 0 || local == work->n;
        number = number * cells + (work->block.first[axis] + local + cells) % cells;
    }
    return most_axes_outside < 0 ? -1 : (double)number;
}

/* The two layers next to each face, since the rest never moves. */
static bool is_near_a_face(const halo_work *work, int64_t row)
{
    const int side = work->n + 2;
    return (row % side + 2) % side < 4 || (row / side + 2) % side < 4;
}

static int64_t next_near_a_face(const halo_work *work, int64_t cell)
{
    const int side = work->n + 2;
    return cell + (cell % side == 1 && !is_near_a_face(work, cell / side) ? side - 3 : 1);
}

void halo_verify(const halo_work *work, const double *field)
{
    for (int64_t cell = 0; cell < work->field.count; cell = next_near_a_face(work, cell))
        bench_verify(field[cell] == value_at(work, cell, 1), "a halo has a wrong cell");
}

typedef struct cpu_work {
    halo_work work;
    void (*pack)(int n, const double *field, double *packed);
    void (*unpack)(int n, int first_remote, const double *packed, const double *arrived,
                   double *field);
    double *field, *packed, *arrived;
} cpu_work;

static void run_by_hand(void *context, int64_t repeats)
{
    const cpu_work *self = context;
    for (int64_t i = 0; i < repeats; ++i) {
        self->pack(self->work.n, self->field, self->packed);
        halo_trade(&self->work, self->packed, self->arrived);
        self->unpack(self->work.n, self->work.first_remote, self->packed, self->arrived,
                     self->field);
    }
}

/* The baseline's field comes from the pool too, so that both have the same kind of pages. */
static void halo_beside_cpu(const halo_work *work, const double *host)
{
    static cpu_work self;
    if (!self.unpack && !(bench_native(cpu_source, "pack", &self.pack) &&
                          bench_native(cpu_source, "unpack", &self.unpack))) {
        bench_skip("halo.exchange", "its baseline needs cc");
        return;
    }
    const size_t bytes = sizeof(double) * FACES * (size_t)work->n * (size_t)work->n;
    tenon_buffer field;
    void *address = NULL;
    BENCH_OK(tenon_alloc(work->on->stream, "by hand", TENON_F64, work->field.count, &field));
    BENCH_OK(tenon_upload(work->on->stream, field, host, (size_t)field.count * sizeof *host));
    BENCH_OK(tenon_buffer_native(work->on->stream, field, &address, NULL));
    self.work = *work;
    self.field = address;
    self.packed = bench_allocate(bytes);
    self.arrived = bench_allocate(bytes);
    bench_row row = halo_row(&self.work);
    row.baseline.run = run_by_hand;
    bench_measure(&row);
    halo_verify(work, self.field);
    BENCH_OK(tenon_free(work->on->stream, field));
    free(self.packed);
    free(self.arrived);
}

static halo_work lay_out(const bench *on, int n)
{
    const tenon_mpi_info *ranks = tenon_mpi_describe(bench_mpi);
    halo_work work = {on, n, .grid = {3, 0, {n, n, n}, {1, 1, 1}, .is_periodic = {1, 1, 1}}};
    tenon_halo_block chosen;
    BENCH_OK(tenon_halo_grid_block(&work.grid, ranks->rank, ranks->size, &chosen));
    for (int axis = 0, stride = 1; axis < 3; stride *= chosen.ranks[axis++]) {
        const int count = chosen.ranks[axis], at = chosen.position[axis];
        work.grid.ranks[axis] = count;
        work.grid.cells[axis] = (int64_t)count * n;
        work.neighbours[2 * axis] = ranks->rank + ((at + count - 1) % count - at) * stride;
        work.neighbours[2 * axis + 1] = ranks->rank + ((at + 1) % count - at) * stride;
        work.first_remote += stride * count == 1 ? 2 : 0;
    }
    BENCH_OK(tenon_halo_grid_block(&work.grid, ranks->rank, ranks->size, &work.block));
    return work;
}

static void measure_exchange(halo_work *work)
{
    const bench *on = work->on;
    const size_t bytes = (size_t)work->block.padded_cells * sizeof(double);
    double *host = memset(bench_allocate(bytes), 0, bytes);
    BENCH_OK(tenon_halo_create_grid(bench_mpi, &work->grid, doubles, &work->halo));
    BENCH_OK(tenon_alloc(on->stream, "field", TENON_F64, work->block.padded_cells, &work->field));
    for (int64_t cell = 0; cell < work->field.count; cell = next_near_a_face(work, cell))
        host[cell] = value_at(work, cell, 0);
    BENCH_OK(tenon_upload(on->stream, work->field, host, bytes));
    if (bench_backend_is(on, "cpu")) {
        halo_beside_cpu(work, host);
#ifdef BENCH_CUDA
    } else if (bench_backend_is(on, "cuda")) {
        halo_beside_cuda(work, host);
#endif
    } else {
        bench_row row = halo_row(work);
        row.target = 0;
        bench_measure(&row);
    }
    run_exchange(work, 1);
    BENCH_OK(tenon_download(on->stream, host, work->field, bytes));
    halo_verify(work, host);
    BENCH_OK(tenon_free(on->stream, work->field));
    BENCH_OK(tenon_halo_destroy(work->halo));
    free(host);
}

BENCH_SUITE(halo)
{
    for (int n = 32; n <= 256; n *= 2) {
        const int64_t size = (int64_t)n * n * n;
        halo_work work = lay_out(on, n);
        if (bench_wants("halo.exchange", size))
            measure_exchange(&work);
        if (bench_wants("halo.plan", size))
            bench_measure(&(bench_row){"halo.plan", size, {.run = run_planning}, .context = &work});
    }
}
