/* Mistakes, most of them on the last rank alone. Nobody may hang. */
#include "fixture.h"

#define REFUSED TENON_ERROR_INVALID_ARGUMENT
#define ERRS (rank == size - 1)

static const tenon_halo_data doubles = {.type = TENON_F64};

static tenon_status try_lists(const tenon_halo_neighbour *neighbours, size_t count)
{
    tenon_halo *halo = NULL;
    const tenon_status status = tenon_halo_create_lists(mpi, 4, neighbours, count, doubles, &halo);
    assert_null(halo);
    return status;
}

static tenon_status try_grid(tenon_halo_grid grid, tenon_halo_data data)
{
    tenon_halo *halo = NULL;
    const tenon_status status = tenon_halo_create_grid(mpi, &grid, data, &halo);
    assert_null(halo);
    return status;
}

static void bad_lists_on_one_rank_are_refused_on_all(void **state)
{
    (void)state;
    const int64_t cells[] = {0, 4};
    const char *blame = fixture_blame(size - 1);
    const tenon_halo_neighbour twice[] = {{.rank = 0}, {.rank = 0}};
    assert_fails(try_lists(&(tenon_halo_neighbour){0, 2, 0, cells, NULL}, ERRS), REFUSED, blame,
                 "entry 1 of the send list for rank 0 is 4");
    assert_fails(try_lists(&(tenon_halo_neighbour){.receive_count = 1}, ERRS), REFUSED, "is null");
    assert_fails(try_lists(&(tenon_halo_neighbour){.rank = size}, ERRS), REFUSED, "a neighbour is");
    assert_fails(try_lists(twice, ERRS ? 2 : 0), REFUSED, blame, "twice");
}

static void a_list_that_the_other_side_lacks_is_refused(void **state)
{
    (void)state;
    const int64_t cells[] = {0, 1};
    assert_fails(try_lists(&(tenon_halo_neighbour){0, 2, 0, cells, NULL}, ERRS), REFUSED,
                 "sends 2 cells to rank 0, which expects 0");
    assert_fails(try_lists(&(tenon_halo_neighbour){0, 0, 1, NULL, cells}, ERRS), REFUSED,
                 "sends 0 cells to rank", "which expects 1");
}

static void bad_grids_are_refused(void **state)
{
    (void)state;
    const int64_t huge = (int64_t)1 << 40;
    assert_fails(try_grid((tenon_halo_grid){.axes = ERRS ? 4 : 1, .cells = {9}}, doubles), REFUSED,
                 fixture_blame(size - 1), "4 axes");
    assert_fails(try_grid((tenon_halo_grid){1, .cells = {9}, .ranks = {size + 1}}, doubles),
                 REFUSED, "does not fit");
    assert_fails(try_grid((tenon_halo_grid){1, .cells = {9}, .ghosts = {-1}}, doubles), REFUSED,
                 "-1 layers");
    assert_fails(try_grid((tenon_halo_grid){3, .cells = {huge, huge, huge}}, doubles), REFUSED,
                 "overflows");
    assert_fails(try_grid((tenon_halo_grid){1, .cells = {9}}, (tenon_halo_data){0}), REFUSED,
                 "no element type");
    assert_fails(
        try_grid((tenon_halo_grid){2, 0, {huge, size}, {0, 1}, {1, size}, .is_periodic = {0, 1}},
                 doubles),
        TENON_ERROR_OUT_OF_MEMORY, "halo messages");
}

static void ranks_that_describe_different_grids_are_refused(void **state)
{
    (void)state;
    if (size == 1)
        return;
    tenon_halo_grid grid = {1, .cells = {4 * size}, .ghosts = {1}, .ranks = {size}};
    assert_fails(try_grid(grid, (tenon_halo_data){.type = ERRS ? TENON_I64 : TENON_F64}), REFUSED,
                 fixture_blame(size - 1), "int64_t", "double");
    int64_t *cuts = calloc((size_t)size + 1, sizeof *cuts);
    for (int block = 0; block <= size; ++block)
        cuts[block] = 4 * block + (ERRS && block == rank);
    grid.cuts[0] = cuts;
    assert_fails(try_grid(grid, doubles), REFUSED, "other cells", "same cuts");
    cuts[1] = -3;
    assert_fails(try_grid(grid, doubles), REFUSED, "is cut from 0 to -3");
    free(cuts);
    grid = (tenon_halo_grid){1, .cells = {9}, .ghosts = {1}, .is_periodic = {ERRS}};
    assert_fails(try_grid(grid, doubles), REFUSED, "periodic", "same plan");
}

/* The last rank's begin has failed, and the first receives from it. */
static void expect_only_the_first_to_miss_its_message(tenon_halo *halo, tenon_buffer field)
{
    if (ERRS)
        return;
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1));
    if (rank > 0) {
        assert_ok(tenon_halo_end(halo));
        return;
    }
    assert_fails(tenon_halo_end(halo), TENON_ERROR_PEER, "sent nothing");
    fixture_expect(field, (const int64_t[]){1000, 1001, -1, -1});
}

static void a_failed_begin_reaches_the_neighbour_and_the_plan_works_again(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi);
    const tenon_buffer field = ring_field(1);
    tenon_buffer part;
    assert_ok(tenon_buffer_slice(field, 0, 3, &part));
    if (ERRS)
        assert_fails(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &part, 1), REFUSED,
                     "\"ring\", has 3 elements", "is for 4");
    expect_only_the_first_to_miss_its_message(halo, field);
    if (ERRS) {
        tenon_graph *graph = NULL;
        assert_ok(tenon_graph_begin(stream));
        assert_fails(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1),
                     TENON_ERROR_RECORDING, "tenon_halo_begin");
        assert_fails(tenon_graph_end(stream, &graph), TENON_ERROR_RECORDING, "tenon_halo_begin");
        assert_fails(tenon_halo_end(halo), REFUSED, "failed when it began");
    }
    expect_only_the_first_to_miss_its_message(halo, field);

    assert_fails(tenon_halo_end(halo), REFUSED, "no exchange");
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1));
    assert_fails(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1), REFUSED,
                 "not ended");
    assert_ok(tenon_halo_end(halo));
    ring_expect_and_free(field, 1);
    assert_ok(tenon_halo_destroy(halo));
    assert_fails(tenon_halo_end(halo), TENON_ERROR_STALE_HANDLE, "halo plan");
}

TN_STRUCT(pair, (float first, second;));

static void begin_checks_its_mode_and_fields(void **state)
{
    (void)state;
    const tenon_halo_data pairs = {TENON_STRUCT(pair), 2, 1};
    const tenon_halo_grid grid = {1, .cells = {size}};
    tenon_halo *lists = NULL, *blocks = NULL;
    tenon_buffer fields[2];
    assert_ok(tenon_alloc(stream, "pairs", pairs.type, 1, &fields[0]));
    fields[1] = fields[0];
    assert_ok(tenon_halo_create_lists(mpi, 1, NULL, 0, pairs, &lists));
    assert_ok(tenon_halo_create_grid(mpi, &grid, pairs, &blocks));
    assert_fails(tenon_halo_begin(stream, lists, TENON_HALO_ADD, fields, 2), REFUSED, "struct");
    assert_fails(tenon_halo_begin(stream, lists, 4, fields, 2), REFUSED, "mode");
    assert_fails(tenon_halo_begin(stream, blocks, TENON_HALO_REVERSE, fields, 2), REFUSED, "only");
    assert_fails(tenon_halo_begin(stream, lists, 0, fields, 1), REFUSED, "the plan is for 2");
    assert_fails(tenon_halo_begin(stream, lists, 0, fields, 2), REFUSED, "share memory");
    assert_ok(tenon_free(stream, fields[0]));
    assert_fails(tenon_halo_begin(stream, lists, 0, fields, 2), TENON_ERROR_STALE_HANDLE, "begin");
    assert_ok(tenon_halo_destroy(lists));
    assert_ok(tenon_halo_destroy(blocks));
}

int run_refusals(void)
{
    const struct CMUnitTest refusals[] = {
        cmocka_unit_test(bad_lists_on_one_rank_are_refused_on_all),
        cmocka_unit_test(a_list_that_the_other_side_lacks_is_refused),
        cmocka_unit_test(bad_grids_are_refused),
        cmocka_unit_test(ranks_that_describe_different_grids_are_refused),
        cmocka_unit_test(a_failed_begin_reaches_the_neighbour_and_the_plan_works_again),
        cmocka_unit_test(begin_checks_its_mode_and_fields)};
    return cmocka_run_group_tests(refusals, NULL, NULL);
}
