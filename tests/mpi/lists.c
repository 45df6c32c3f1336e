/* Plans from index lists. Every rank can work out every other's lists and values, and so plays the
 * whole exchange on the host. */
#include "fixture.h"

enum {
    CELLS = 23,
    LONGEST = 40, /* more than the cells, so lists repeat them */
    MOST_FIELDS = 9,
    MOST_PARTS = CELLS * 4
};

typedef struct edge {
    int64_t count, from[LONGEST], to[LONGEST];
} edge;

/* Some edges are missing, some lead back to their rank, and the fourth rank has none. */
static edge edge_between(int sender, int receiver)
{
    uint64_t seed = (uint64_t)sender * 1000 + (uint64_t)receiver;
    edge made = {.count = 1 + (int64_t)(support_random(&seed) % LONGEST)};
    if ((2 * sender + receiver) % 5 == 4 || sender == 3 || receiver == 3)
        made.count = 0;
    for (int64_t i = 0; i < made.count; ++i) {
        made.from[i] = (int64_t)(support_random(&seed) % CELLS);
        made.to[i] = (int64_t)(support_random(&seed) % CELLS);
    }
    return made;
}

static tenon_halo *create(tenon_halo_data data)
{
    edge *edges = calloc(2 * (size_t)size, sizeof *edges);
    tenon_halo_neighbour *neighbours = calloc((size_t)size, sizeof *neighbours);
    for (int other = 0; other < size; ++other) {
        edge *out = &edges[2 * other], *in = out + 1;
        *out = edge_between(rank, other);
        *in = edge_between(other, rank);
        neighbours[size - 1 - other] =
            (tenon_halo_neighbour){other, out->count, in->count, out->from, in->to};
    }
    tenon_halo *halo = NULL;
    assert_ok(tenon_halo_create_lists(mpi, CELLS, neighbours, (size_t)size, data, &halo));
    free(edges);
    free(neighbours);
    return halo;
}

typedef union values {
    double doubles[MOST_PARTS];
    float singles[MOST_PARTS];
    int16_t shorts[MOST_PARTS];
} values;

/* Inexact sums show the order in which they were made. */
static values values_of(tenon_type type, int owner, uint32_t field)
{
    uint64_t seed = (uint64_t)owner * 100 + field;
    values made;
    for (int i = 0; i < MOST_PARTS; ++i) {
        const double value = support_uniform(&seed) / 3;
        if (type == TENON_I16)
            made.shorts[i] = (int16_t)(value * 1000);
        else if (type == TENON_F32)
            made.singles[i] = (float)value;
        else
            made.doubles[i] = value;
    }
    return made;
}

static void deliver(tenon_type type, bool adds, values *to, int64_t i, const values *from,
                    int64_t j)
{
    if (type == TENON_I16)
        to->shorts[i] = (int16_t)((adds ? to->shorts[i] : 0) + from->shorts[j]);
    else if (type == TENON_F32)
        to->singles[i] = (adds ? to->singles[i] : 0) + from->singles[j];
    else
        to->doubles[i] = (adds ? to->doubles[i] : 0) + from->doubles[j];
}

static values play(tenon_halo_data data, uint32_t mode, uint32_t field)
{
    const int64_t parts = data.components * (data.type == TENON_C128 ? 2 : 1);
    const bool reverse = mode & TENON_HALO_REVERSE;
    values mine = values_of(data.type, rank, field);
    for (int other = 0; other < size; ++other) {
        const edge path = reverse ? edge_between(rank, other) : edge_between(other, rank);
        const int64_t *from = reverse ? path.to : path.from, *to = reverse ? path.from : path.to;
        const values theirs = values_of(data.type, other, field);
        for (int64_t i = 0; i < path.count * parts; ++i)
            deliver(data.type, mode & TENON_HALO_ADD, &mine, to[i / parts] * parts + i % parts,
                    &theirs, from[i / parts] * parts + i % parts);
    }
    return mine;
}

static void check_every_mode(tenon_halo_data data)
{
    tenon_halo *halo = create(data);
    for (uint32_t mode = 0; mode <= (TENON_HALO_ADD | TENON_HALO_REVERSE); ++mode) {
        tenon_buffer fields[MOST_FIELDS];
        for (uint32_t f = 0; f < data.fields; ++f) {
            const values before = values_of(data.type, rank, f);
            fields[f] =
                support_upload(stream, "field", data.type, CELLS * data.components, &before);
        }
        assert_ok(tenon_halo_begin(stream, halo, mode, fields, data.fields));
        assert_ok(tenon_halo_end(halo));
        for (uint32_t f = 0; f < data.fields; ++f) {
            const values after = play(data, mode, f);
            fixture_expect(fields[f], &after);
            assert_ok(tenon_free(stream, fields[f]));
        }
    }
    assert_ok(tenon_halo_destroy(halo));
}

static void lists_insert_and_add_in_both_directions_in_a_fixed_order(void **state)
{
    (void)state;
    check_every_mode((tenon_halo_data){TENON_F64, 1, 1});
}

static void lists_serve_other_types_and_several_fields(void **state)
{
    (void)state;
    check_every_mode((tenon_halo_data){TENON_C128, MOST_FIELDS, 2});
    check_every_mode((tenon_halo_data){TENON_F32, 2, 3});
    check_every_mode((tenon_halo_data){TENON_I16, 1, 1});
}

static void a_plan_with_no_cells_and_no_neighbours_does_nothing(void **state)
{
    (void)state;
    tenon_halo *halo = NULL;
    const tenon_buffer empty = support_upload(stream, "empty", TENON_F64, 0, NULL);
    assert_ok(
        tenon_halo_create_lists(mpi, 0, NULL, 0, (tenon_halo_data){.type = TENON_F64}, &halo));
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_ADD, &empty, 1));
    assert_ok(tenon_halo_end(halo));
    assert_ok(tenon_halo_destroy(halo));
    assert_ok(tenon_free(stream, empty));
}

int run_lists(void)
{
    const struct CMUnitTest lists[] = {
        cmocka_unit_test(lists_insert_and_add_in_both_directions_in_a_fixed_order),
        cmocka_unit_test(lists_serve_other_types_and_several_fields),
        cmocka_unit_test(a_plan_with_no_cells_and_no_neighbours_does_nothing)};
    return cmocka_run_group_tests(lists, NULL, NULL);
}
