/* TN_REDUCE. Each member of its variable is judged as a reduction of its own. */
#include "lang/flow/run.h"

#include "lang/flow/verdict.h"

enum {
    MAX_MEMBERS = 32 /* that are judged; each has a bit in `totals` */
};

/* Finds what a helper does to each member, by running it as a visit would on a carried value. */
static void probe(flow *self, const node *reduction, const value *address, operation *does)
{
    const node *combine = reduction->list->next->next;
    const target cells = address->to;
    const size_t mark = self->trail_count;
    for (uint32_t i = cells.first; i < cells.first + cells.count; ++i) {
        const carry it = {.variable = cells.root, .cell = i, .elements = UINT64_MAX};
        cell_set(self, i,
                 (value){.level = LEVEL_CARRIED, .carry = it, .print = flow_new_print(self)});
    }
    const value operands[] = {
        access_read(self, address),
        {.level = LEVEL_VISIT, .is_input = true, .print = flow_new_print(self)}};
    const flow_mode mode = self->mode;
    self->mode = MODE_LEARN;
    const value total = run_function(self, combine->symbol, operands, combine->at);
    self->mode = mode;
    for (uint32_t i = 0; i < cells.count && i < MAX_MEMBERS; ++i) {
        const value leaf = access_leaf(self, total, cells, i);
        const bool is_own = leaf.level == LEVEL_CARRIED && leaf.carry.cell == cells.first + i &&
                            (total.is_struct || cells.count == 1);
        for (operation each = OPERATION_ADD; is_own && each <= OPERATION_MAX; ++each)
            does[i] = leaf.ways == 1U << each ? each : does[i];
    }
    cells_undo(self, mark);
}

static void find_operations(flow *self, const node *reduction, const value *address,
                            operation *does)
{
    const node *combine = reduction->list->next->next;
    const bool is_name = combine->kind == NODE_NAME;
    for (size_t i = 0; i < MAX_MEMBERS; ++i)
        does[i] = is_name && combine->builtin ? combine->builtin->operation : OPERATION_OTHER;
    const symbol *helper = is_name ? combine->symbol : NULL;
    if (helper && helper->body && helper->parameter_count == 2 && helper->kind == SYMBOL_FUNCTION &&
        !address->to.is_split)
        probe(self, reduction, address, does);
}

/* The statement sees the total. Only one thread runs it, and what it changes is of no further use,
 * so the state before it goes on. */
static void finish(flow *self, const node *statement, target cells)
{
    const size_t mark = self->trail_count;
    const control outer = self->control;
    merge leaves = merge_begin(self), *const breaks = self->breaks,
          *const continues = self->continues;
    for (uint32_t i = 0; i < cells.count; ++i) {
        value total = {.level = LEVEL_UNIFORM, .print = flow_new_print(self)};
        total.totals = cells.is_split ? 1 : i < MAX_MEMBERS ? 1U << i : 0;
        cell_set(self, cells.first + i, total);
    }
    self->breaks = self->continues = &leaves;
    self->shown_totals = 0;
    execute(self, statement);
    self->is_dead = false;
    self->breaks = breaks;
    self->continues = continues;
    self->control = outer;
    saved_release(self, leaves.cells);
    cells_undo(self, mark);
}

void run_reduction(flow *self, const node *reduction)
{
    const value result = evaluate(self, reduction->list),
                address = evaluate_address(self, reduction->list->next);
    const value part = access_read(self, &address);
    operation does[MAX_MEMBERS];
    ++self->collectives;
    verdict_reduce(self, &result, reduction->at);
    self->is_finishing = true;
    find_operations(self, reduction, &address, does);
    finish(self, reduction->body, address.to);
    self->is_finishing = false;

    /* A total that is only compared, as a count may be with 0, need not be exact. */
    const uint32_t members = part.is_struct ? address.to.count : 1;
    for (uint32_t i = 0; i < members && i < MAX_MEMBERS; ++i) {
        const value leaf = part.is_struct ? access_leaf(self, part, address.to, i) : part;
        if (self->shown_totals & 1U << i && (members == 1 || leaf.level == LEVEL_CARRIED))
            verdict_part(self, does[i], &leaf, reduction->at);
    }
}
