#include "lang/simd/simd.h"

#include "lang/rewrite/edit.h"
#include "lang/simd/search.h"
#include "lang/simd/shape.h"

enum {
    MAX_FUNCTION_NODES = 20000 /* some searches take a function's length for each of its loops */
};

/* ---- Variables that outlive a visit ---- */

typedef struct carried {
    const node *loop;
    const symbol *variable;
} carried;

static finding is_addressed_elsewhere(const node *it, const node *holder, const void *context)
{
    const carried *wanted = context;
    const symbol *addressed = it->kind == NODE_INDEX && !it->right->is_constant
                                  ? variable_under(it)
                                  : variable_pointed_at(it, holder);
    return it == wanted->loop              ? SEARCH_PAST
           : addressed == wanted->variable ? SEARCH_FOUND
                                           : SEARCH_ON;
}

/* A compiler sees what one visit leaves in a register for the next. If it has been told that the
 * visits are independent, it overlooks what they leave in memory. */
static bool carries_in_memory(const survey *visit)
{
    const node *body = visit->loop->function->body;
    for (const variable_use *it = visit->variables; it < visit->variables + visit->variable_count;
         ++it) {
        if (variable_is_carried(it) &&
            search_tree(body, is_addressed_elsewhere, &(carried){visit->loop, it->symbol}))
            return true;
    }
    return false;
}

static bool carries(const survey *visit)
{
    for (size_t i = 0; i < visit->variable_count; ++i) {
        if (variable_is_carried(&visit->variables[i]))
            return true;
    }
    return false;
}

/* ---- A function's loops ---- */

static void plan_loop(const unit *source, const node *loop, bool may_interchange, survey *visit,
                      staging *stages)
{
    *visit = survey_loop(source->space, loop, may_interchange);
    if (!visit->is_unfit && !interchange_plan(source, visit, stages))
        plan_loop(source, loop, false, visit, stages);
}

static bool rewrite_function(const unit *source, const symbol *function)
{
    workspace *space = source->space;
    survey *visits = NULL;
    staging *stages = NULL;
    size_t count = 0;
    for (size_t i = function->first_node; i < function->end_node; ++i) {
        const node *it = source->nodes[i];
        if (!is_visit_loop(it) || it->is_dead)
            continue;
        visits = workspace_grow(space, visits, count, sizeof *visits);
        stages = workspace_grow(space, stages, count, sizeof *stages);
        plan_loop(source, it, true, &visits[count], &stages[count]);
        ++count;
    }
    partials kept;
    const bool has_partials =
        function->kind == SYMBOL_KERNEL && partials_plan(source, function, visits, count, &kept);
    const unsigned lanes = has_partials ? shape_lanes(&kept, visits, count) : 0;
    bool has_shaped = false;
    for (size_t i = 0; i < count; ++i) {
        survey *visit = &visits[i];
        if (!has_partials && visit->interchanges && carries(visit))
            plan_loop(source, visit->loop, false, visit, &stages[i]);
        visit->is_independent &= has_partials || !carries_in_memory(visit);
        has_shaped |= !visit->is_unfit;
        if (!visit->is_unfit)
            shape_loop(source, visit, &stages[i], has_partials && carries(visit) ? &kept : NULL,
                       lanes);
    }
    if (has_partials)
        partials_write(source, &kept, lanes);
    return has_shaped;
}

/* ---- Atomics ---- */

/* A group is one thread, so nothing else can reach its shared arrays. */
static void drop_lock(const unit *source, const node *call)
{
    const node *address = call->list;
    const bool is_element = address && address->kind == NODE_UNARY && address->sign == '&';
    const symbol *array = is_element ? variable_under(address->left) : NULL;
    if (array && array->is_shared && token_is(call->at, "tn_atomic_add") &&
        !call->left->is_parenthesised && type_is_real(call->type) &&
        type_size(call->type) >= sizeof(int32_t))
        edit_respell(source, call->at, "TN_GROUP_ADD_");
}

bool simd_rewrite(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        if (node_calls(source->nodes[i], BUILTIN_ATOMIC) && !source->nodes[i]->is_dead)
            drop_lock(source, source->nodes[i]);
    }
    survey_helpers(source);
    bool has_shaped = false;
    for (size_t i = 0; i < source->definition_count; ++i) {
        const symbol *it = source->definitions[i];
        /* Where an assertion can fail, the loops have already been given ways out. */
        if (it->body && it->is_reached && !it->may_fail && !it->is_vendors &&
            it->end_node - it->first_node <= MAX_FUNCTION_NODES)
            has_shaped |= rewrite_function(source, it);
    }
    return has_shaped;
}
