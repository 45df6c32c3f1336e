/* Cartesian plans. Every element's value comes from its place in the whole grid. */
#include "fixture.h"

TN_STRUCT(odd_sized, (uint8_t bytes[3];));
TN_STRUCT(particle, (double position[3]; float mass; int32_t id;));

enum {
    MOST_FIELDS = 10
};

/* The cell's number in the grid, or a number of this rank's own for one that has no value. */
static int64_t identify(const tenon_halo_grid *grid, const tenon_halo_block *block, int64_t cell,
                        bool is_exchanged)
{
    const int64_t unfilled = -1 - cell * size - rank;
    int64_t number = 0, scale = 1;
    int axes_outside = 0;
    for (uint32_t axis = 0; axis < grid->axes; scale *= grid->cells[axis++]) {
        const int64_t cells = grid->cells[axis];
        const int64_t local = cell % block->padded[axis] - grid->ghosts[axis];
        const int64_t global = block->first[axis] + local;
        cell /= block->padded[axis];
        axes_outside += local < 0 || local >= block->cells[axis];
        if ((global < 0 || global >= cells) && !grid->is_periodic[axis])
            return unfilled;
        number += (global % cells + cells) % cells * scale;
    }
    const int filled_up_to = !is_exchanged ? 0 : grid->has_corners ? 3 : 1;
    return axes_outside <= filled_up_to ? number : unfilled;
}

static char *paint(const tenon_halo_grid *grid, const tenon_halo_block *block, size_t cell_bytes,
                   uint64_t salt, bool is_exchanged)
{
    char *values = malloc((size_t)block->padded_cells * cell_bytes + 1);
    for (int64_t cell = 0; cell < block->padded_cells; ++cell) {
        uint64_t seed = (uint64_t)identify(grid, block, cell, is_exchanged) * 64 + salt;
        for (size_t at = 0; at < cell_bytes; at += sizeof seed) {
            const uint64_t bits = support_random(&seed);
            memcpy(values + (size_t)cell * cell_bytes + at, &bits,
                   cell_bytes - at < sizeof bits ? cell_bytes - at : sizeof bits);
        }
    }
    return values;
}

static void exchange(tenon_halo *halo, const tenon_halo_grid *grid, tenon_halo_data data,
                     uint64_t salt)
{
    tenon_halo_block block;
    tenon_buffer fields[MOST_FIELDS];
    const size_t cell_bytes = tenon_type_size(data.type) * data.components;
    assert_ok(tenon_halo_grid_block(grid, rank, size, &block));
    for (uint32_t f = 0; f < data.fields; ++f) {
        char *before = paint(grid, &block, cell_bytes, salt + f, false);
        fields[f] = support_upload(stream, "field", data.type, block.padded_cells * data.components,
                                   before);
        free(before);
    }
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, fields, data.fields));
    assert_ok(tenon_halo_end(halo));
    for (uint32_t f = 0; f < data.fields; ++f) {
        char *after = paint(grid, &block, cell_bytes, salt + f, true);
        fixture_expect(fields[f], after);
        assert_ok(tenon_free(stream, fields[f]));
        free(after);
    }
}

/* Twice, with other buffers and other values. */
static void check(tenon_halo_grid grid, tenon_halo_data data)
{
    tenon_halo *halo = NULL;
    assert_ok(tenon_halo_create_grid(mpi, &grid, data, &halo));
    exchange(halo, &grid, data, 0);
    exchange(halo, &grid, data, MOST_FIELDS);
    assert_ok(tenon_halo_destroy(halo));
}

static const tenon_halo_data doubles = {TENON_F64, 1, 1};

static void every_ghost_is_right_in_each_dimension_periodic_or_not(void **state)
{
    (void)state;
    for (uint32_t axes = 1; axes <= 3; ++axes) {
        for (uint32_t kind = 0; kind < 6; ++kind) {
            const uint32_t periodic = kind / 2;
            check((tenon_halo_grid){axes, kind % 2, .cells = {13, 11, 9}, .ghosts = {2, 1, 3},
                                    .is_periodic = {periodic > 0, periodic > 1, periodic > 0}},
                  doubles);
        }
    }
}

static void a_periodic_axis_works_with_all_the_ranks_or_only_one(void **state)
{
    (void)state;
    for (int axis = 0; axis < 3; ++axis) {
        tenon_halo_grid grid = {3, 1, {9, 8, 10}, {1, 1, 1}, {1, 1, 1}, .is_periodic = {1, 1, 1}};
        grid.ranks[axis] = size;
        check(grid, doubles);
    }
}

static void ghosts_may_be_absent_or_wider_than_a_block_or_the_grid(void **state)
{
    (void)state;
    check((tenon_halo_grid){2, 1, {9, 8}, .ghosts = {0, 0}, .is_periodic = {1, 1}}, doubles);
    check((tenon_halo_grid){2, 0, {9, 8}, .ghosts = {0, 2}, .is_periodic = {1, 1}}, doubles);
    check((tenon_halo_grid){1, 0, {17}, .ghosts = {7}}, doubles);
    check((tenon_halo_grid){3, 1, {3, 4, 2}, .ghosts = {7, 5, 3}, .is_periodic = {1, 0, 1}},
          doubles);
}

static void blocks_may_be_uneven_or_empty(void **state)
{
    (void)state;
    int64_t *cuts = calloc((size_t)size + 1, sizeof *cuts);
    for (int block = 0; block < size; ++block)
        cuts[block + 1] = cuts[block] + (block % 3 == 1 ? 0 : 1 + 5 * block % 7);
    check((tenon_halo_grid){2, 1, {5, cuts[size]}, {1, 3}, {1, size}, {1, 1}, {NULL, cuts}},
          doubles);
    check((tenon_halo_grid){1, 0, {2}, .ghosts = {1}, .is_periodic = {1}}, doubles);
    free(cuts);
}

static void any_type_travels_in_any_number_of_fields(void **state)
{
    (void)state;
    const tenon_halo_data kinds[] = {{TENON_I16, 2, 1},
                                     {TENON_C64, 1, 3},
                                     {TENON_C128, MOST_FIELDS, 1},
                                     {TENON_STRUCT(odd_sized), 3, 1},
                                     {TENON_STRUCT(particle), 1, 2}};
    for (size_t i = 0; i < COUNT_OF(kinds); ++i)
        check((tenon_halo_grid){3, 1, {7, 6, 5}, .ghosts = {1, 2, 1}, .is_periodic = {1, 1, 0}},
              kinds[i]);
}

/* Long rows, many tiles, and one axis whose messages pass a megabyte while the other's stay short.
 */
static void large_faces_are_right(void **state)
{
    (void)state;
    check((tenon_halo_grid){2, 1, {70001, 6}, {1, 2}, {size % 4 ? 1 : 2, 0}, .is_periodic = {1, 1}},
          doubles);
    check((tenon_halo_grid){3, 0, {12, 75, 70}, {2, 1, 1}, {size, 1, 1}, .is_periodic = {1, 1, 1}},
          doubles);
}

static void blocks_are_as_even_and_as_square_as_can_be(void **state)
{
    (void)state;
    const tenon_halo_grid grid = {2, 0, .cells = {10, 31}, .ghosts = {1, 2}};
    const tenon_halo_block expected = {{2, 6, 1}, {1, 2, 0}, {5, 11, 0}, {5, 5, 1}, {7, 9, 1}, 63};
    tenon_halo_block found;
    assert_ok(tenon_halo_grid_block(&grid, 5, 12, &found));
    assert_memory_equal(&found, &expected, sizeof found);
}

static void a_plan_holds_only_its_neighbours_and_counts_its_transports(void **state)
{
    (void)state;
    const tenon_halo_grid grid = {2, 0, {5, 4 * size}, {1, 1}, {1, size}, .is_periodic = {1, 1}};
    tenon_halo *halo = NULL;
    assert_ok(tenon_halo_create_grid(mpi, &grid, doubles, &halo));
    const tenon_halo_info *info = tenon_halo_describe(halo);
    const uint64_t remote_bytes = size > 1 ? sizeof(double) * 4 * 5 : 0;
    assert_int_equal(info->field_count, 7 * 6);
    assert_int_equal(info->neighbours, size > 2 ? 2 : size - 1);
    assert_int_equal(info->own_bytes, sizeof(double) * (size > 1 ? 8 : 18));
    assert_int_equal(info->direct_bytes + info->staged_bytes, remote_bytes);
    assert_int_equal(info->direct_bytes,
                     tenon_mpi_describe(mpi)->direct_from_bytes == 0 ? remote_bytes : 0);
    assert_in_range(info->host_bytes, 1, 1400);
    assert_ok(tenon_halo_destroy(halo));
}

int run_grids(void)
{
    const struct CMUnitTest grids[] = {
        cmocka_unit_test(every_ghost_is_right_in_each_dimension_periodic_or_not),
        cmocka_unit_test(a_periodic_axis_works_with_all_the_ranks_or_only_one),
        cmocka_unit_test(ghosts_may_be_absent_or_wider_than_a_block_or_the_grid),
        cmocka_unit_test(blocks_may_be_uneven_or_empty),
        cmocka_unit_test(any_type_travels_in_any_number_of_fields),
        cmocka_unit_test(large_faces_are_right),
        cmocka_unit_test(blocks_are_as_even_and_as_square_as_can_be),
        cmocka_unit_test(a_plan_holds_only_its_neighbours_and_counts_its_transports)};
    return cmocka_run_group_tests(grids, NULL, NULL);
}
