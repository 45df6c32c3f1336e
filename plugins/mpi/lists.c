/* Plans from index lists. */
#include "plan_lifecycle.h"
#include "shapes.h"

#include <stdlib.h>
#include <string.h>

typedef struct lists_plan {
    int64_t cells;
    const tenon_halo_neighbour *asked;
    size_t count;
    tenon_halo_neighbour *sorted; /* by rank; find_routes drops those with empty lists */
} lists_plan;

static tenon_status check_list(const lists_plan *self, int rank, const char *name,
                               const int64_t *list, int64_t count)
{
    if (count < 0 || (count > 0 && !list))
        return REFUSE("the %s list for rank %d %s a count of %" PRId64, name, rank,
                      count < 0 ? "has" : "is null, with", count);
    for (int64_t i = 0; i < count; ++i) {
        if (list[i] < 0 || list[i] >= self->cells)
            return REFUSE("entry %" PRId64 " of the %s list for rank %d is %" PRId64 ", and a "
                          "field has %" PRId64 " cells",
                          i, name, rank, list[i], self->cells);
    }
    return TENON_OK;
}

static int compare_ranks(const void *left, const void *right)
{
    const tenon_halo_neighbour *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static tenon_status find_routes(plan *made, void *description, int64_t *cells)
{
    lists_plan *self = description;
    *cells = self->cells;
    if (self->cells < 0)
        return REFUSE("a field has %" PRId64 " cells", self->cells);
    if (self->count > 0 && !self->asked)
        return REFUSE("\"neighbours\" is null");
    if (self->count > INT32_MAX)
        return REFUSE("there are %zu neighbours", self->count);
    self->sorted = calloc(self->count + 1, sizeof *self->sorted);
    made->routes = calloc(self->count + 1, sizeof *made->routes);
    if (!self->sorted || !made->routes)
        return NO_MEMORY("a plan's neighbours");
    if (self->count > 0)
        memcpy(self->sorted, self->asked, self->count * sizeof *self->sorted);
    qsort(self->sorted, self->count, sizeof *self->sorted, compare_ranks);

    for (size_t i = 0; i < self->count; ++i) {
        const tenon_halo_neighbour each = self->sorted[i];
        if (each.rank < 0 || each.rank >= made->comm->info.size)
            return REFUSE("a neighbour is rank %d, of %d", each.rank, made->comm->info.size);
        if (i + 1 < self->count && self->sorted[i + 1].rank == each.rank)
            return REFUSE("rank %d is among the neighbours twice; join its lists", each.rank);
        TRY(check_list(self, each.rank, "send", each.send, each.send_count));
        TRY(check_list(self, each.rank, "receive", each.receive, each.receive_count));
        if (each.send_count == 0 && each.receive_count == 0)
            continue;
        self->sorted[made->route_count] = each;
        route *path = &made->routes[made->route_count++];
        path->rank = each.rank;
        path->cells[SENT] = each.send_count;
        path->cells[RECEIVED] = each.receive_count;
    }
    return TENON_OK;
}

/* One side's table while it is made. `latest` is a hash table from a cell to its last entry so far.
 * An array over the cells would make the time depend on the size of a field. */
typedef struct table {
    int64_t *cells, *next;
    int64_t *latest; /* an entry plus one, or 0 for an empty slot */
    int bits;        /* `latest` has 2^bits slots */
    bool has_chains;
} table;

static void add_entry(table *self, int64_t entry, int64_t cell)
{
    const uint64_t mask = ((uint64_t)1 << self->bits) - 1;
    uint64_t slot = (uint64_t)cell * 0x9e3779b97f4a7c15 >> (64 - self->bits);
    self->cells[entry] = cell;
    self->next[entry] = HALO_CHAIN_END;
    for (; self->latest[slot] > 0; slot = (slot + 1) & mask) {
        const int64_t earlier = self->latest[slot] - 1;
        if (self->cells[earlier] == cell || self->cells[earlier] == ~cell) {
            self->next[earlier] = entry;
            self->cells[entry] = ~cell;
            self->has_chains = true;
            break;
        }
    }
    self->latest[slot] = entry + 1;
}

static tenon_status make_table(plan *made, const lists_plan *self, int which)
{
    side *end = &made->sides[which];
    const int64_t count = end->all.count;
    table list = {.bits = 1};
    while (((int64_t)1 << list.bits) < 2 * count)
        ++list.bits;
    list.cells = calloc(2 * (size_t)count + ((size_t)1 << list.bits), sizeof *list.cells);
    if (!list.cells)
        return NO_MEMORY("a plan's lists");
    list.next = list.cells + count;
    list.latest = list.next + count;
    for (size_t r = 0; r < made->route_count; ++r) {
        const route *path = &made->routes[r];
        const int64_t *cells = which == SENT ? self->sorted[r].send : self->sorted[r].receive;
        for (int64_t i = 0; i < path->cells[which]; ++i)
            add_entry(&list, path->first[which] - end->all.first + i, cells[i]);
    }
    tenon_status status = plan_upload(made, TENON_I64, count, list.cells, &end->table);
    if (status == TENON_OK && list.has_chains)
        status = plan_upload(made, TENON_I64, count, list.next, &end->chains);
    free(list.cells);
    return status;
}

static tenon_status make_tables(plan *made, void *description)
{
    TRY(make_table(made, description, SENT));
    return make_table(made, description, RECEIVED);
}

tenon_status tenon_halo_create_lists(tenon_mpi *mpi, int64_t cells,
                                     const tenon_halo_neighbour *neighbours, size_t neighbour_count,
                                     tenon_halo_data data, tenon_halo **halo)
{
    static const plan_maker maker = {find_routes, make_tables, false, "a set of index lists"};
    lists_plan self = {cells, neighbours, neighbour_count, NULL};
    const tenon_status status = plan_create(mpi, &maker, &self, data, halo);
    free(self.sorted);
    return status_in(__func__, status);
}
