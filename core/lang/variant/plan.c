#include "lang/variant/plan.h"

#include "lang/extents/control.h"
#include "lang/extents/symbolic.h"
#include "lang/variant/traits.h"

/* The tuning constants, which were measured on an H100. */
enum {
    GROUP_SIZE = 256,
    /* What a thread should have in flight from each buffer, to reach the bandwidth of memory. */
    BYTES_IN_FLIGHT = 16,
    BYTES_IN_FLIGHT_TO_REDUCE = 32,
    MAX_VISITS = 8,
    MAX_UNROLLED_COST = 160,
    MAX_SIZED_GROUP = 512
};

enum {
    MAX_NODES = 8192,         /* in a kernel's own body, so that its tables are not doubled */
    MAX_ARGUMENT_BYTES = 960, /* OpenCL promises 1024, and a tn_tiling must fit too */
    EVALUATION_BUDGET = 20000
};

typedef struct planner {
    survey survey;
    evaluator values;
    kernel_plan *plan;
    loop_plan loops[PLAN_MAX_LOOPS];
    const node *outermost; /* null if there are several */
    size_t outermost_count;
} planner;

static size_t rank_of(const node *loop)
{
    return !loop->list->next ? 1 : !loop->list->next->next ? 2 : 3;
}

/* A body with a label, which a failed assertion needs too, cannot stand twice in a function. */
static bool can_repeat_bodies(const symbol *kernel)
{
    return !kernel->has_label && !kernel->may_fail;
}

/* ---- Parameters ---- */

/* As an argument of OpenCL's, where each pointer has an offset. */
static uint64_t argument_bytes(type it)
{
    if (it.kind == TYPE_RESULT || it.kind == TYPE_POINTER)
        return it.kind == TYPE_RESULT ? 64 : 16;
    return type_bytes(it) > 0 ? (type_bytes(it) + 7) / 8 * 8 : UINT32_MAX;
}

static bool has_room_for_tiling(const symbol *kernel)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < kernel->parameter_count; ++i)
        bytes += argument_bytes(kernel->parameters[i]->type);
    return kernel->parameter_count > 0 && bytes <= MAX_ARGUMENT_BYTES;
}

/* 1 if it has no buffers. */
static uint64_t widest_element(const symbol *kernel)
{
    uint64_t widest = 1;
    for (size_t i = 0; i < kernel->parameter_count; ++i) {
        const type given = kernel->parameters[i]->type;
        const uint64_t bytes = given.kind == TYPE_POINTER ? type_bytes(*given.target) : 0;
        widest = bytes > widest ? bytes : widest;
    }
    return widest;
}

/* ---- Extents ---- */

/* The extents of the one outermost loop, if the core can work them out. Otherwise null. */
static const char *spell_extents(planner *self)
{
    workspace *space = self->values.space;
    const char *spelt = NULL;
    if (!self->outermost || !has_room_for_tiling(self->plan->kernel))
        return NULL;
    for (const node *extent = self->outermost->list; extent; extent = extent->next) {
        const symbolic value = symbolic_converted(&self->values, extent, type_of_kind(TYPE_LONG));
        if (value.kind != SYMBOLIC_INTEGER)
            return NULL;
        const char *formula = polynomial_spell(space, &value.number);
        spelt = spelt ? workspace_format(space, "%s, %s", spelt, formula) : formula;
    }
    return spelt && strlen(spelt) <= FORMULA_MAX_BYTES ? spelt : NULL;
}

/* ---- TN_FOR ---- */

static uint32_t choose_visits(const kernel_plan *plan, uint32_t cost)
{
    const uint64_t bytes = plan->reduces ? BYTES_IN_FLIGHT_TO_REDUCE : BYTES_IN_FLIGHT;
    uint32_t visits = can_repeat_bodies(plan->kernel) ? MAX_VISITS : 1;
    while (visits > 1 &&
           (visits * widest_element(plan->kernel) > bytes || visits * cost > MAX_UNROLLED_COST))
        visits /= 2;
    return visits;
}

/* A line that strides serves a reduction, whose grid is limited, and an extent that is not known. A
 * box cannot do without its tn_tiling. */
static void plan_for(planner *self)
{
    kernel_plan *plan = self->plan;
    uint32_t cost = 0;
    bool has_box = false;
    for (size_t i = 0; i < plan->loop_count; ++i) {
        cost = self->loops[i].cost > cost ? self->loops[i].cost : cost;
        has_box |= rank_of(self->loops[i].loop) > 1;
    }
    plan->extents = has_box || !plan->reduces ? spell_extents(self) : NULL;
    plan->group_size = GROUP_SIZE;
    plan->visits = choose_visits(plan, cost);
    if (plan->extents || (!has_box && plan->visits > 1))
        plan->kind = VARIANT_FOR;
}

/* ---- TN_GROUPS ---- */

static void choose_unrolling(const kernel_plan *plan, loop_plan *it)
{
    const int64_t passes = (it->bounds.volume + plan->group_size - 1) / plan->group_size;
    const bool can_unroll = it->bounds.is_constant || can_repeat_bodies(plan->kernel);
    it->unrolled = 1;
    while (can_unroll && it->unrolled < passes && 2 * it->unrolled * it->cost <= MAX_UNROLLED_COST)
        it->unrolled *= 2;
}

/* A group's loads stop at each barrier, so a light kernel's threads should have more in flight. */
static uint32_t choose_group_size(const kernel_plan *plan, int64_t items, bool is_known)
{
    if (!is_known)
        return items <= MAX_SIZED_GROUP ? (uint32_t)items : GROUP_SIZE;
    if (items <= GROUP_SIZE)
        return (uint32_t)items;
    const uint64_t bytes_a_thread = (uint64_t)items * widest_element(plan->kernel) / GROUP_SIZE;
    return bytes_a_thread < 2 * BYTES_IN_FLIGHT ? GROUP_SIZE / 2 : GROUP_SIZE;
}

/* Whether a loop of C's or a goto may run the outermost loop again. A node follows those that it
 * holds, so a loop that merely comes later counts too. */
static bool may_repeat(const planner *self)
{
    const symbol *kernel = self->plan->kernel;
    for (size_t i = kernel->end_node; i-- > kernel->first_node;) {
        const node *it = self->survey.source->nodes[i];
        if (it == self->outermost)
            break;
        if (it->kind == NODE_LOOP)
            return true;
    }
    return kernel->jumps_back;
}

/* Light item loops of known bounds are fastest in groups of the usual size, whatever the launch
 * asks for. For the rest, the author knows best. */
static void plan_groups(planner *self, bool calls_item_loop)
{
    kernel_plan *plan = self->plan;
    bool is_known = !calls_item_loop;
    int64_t most = 0;
    size_t kept = 0;
    /* With one group for each index, there is no barrier at a group's end. */
    plan->extents = plan->reduces || may_repeat(self) ? NULL : spell_extents(self);
    for (loop_plan *it = self->loops; it < self->loops + plan->loop_count; ++it) {
        const bool is_items = it->loop->sign == CODE_TN_ITEMS;
        if (is_items)
            it->bounds = bounds_of(&self->values, it->loop);
        const bool is_kept = is_items ? it->bounds.volume > 0 : plan->extents != NULL;
        is_known &= !is_items || (is_kept && it->cost <= MAX_UNROLLED_COST / 2);
        most = is_kept && it->bounds.volume > most ? it->bounds.volume : most;
        if (is_kept)
            self->loops[kept++] = *it;
    }
    plan->loop_count = kept;
    plan->visits = 1;
    plan->group_size = choose_group_size(plan, most, is_known);
    plan->kind = most <= 1 ? VARIANT_NONE : is_known ? VARIANT_GROUPS : VARIANT_SIZED;
    if (plan->kernel->group_size > 0) {
        plan->group_size = plan->kernel->group_size;
        plan->kind = kept > 0 ? VARIANT_GROUPS : VARIANT_NONE;
    }
    for (size_t i = 0; i < kept && plan->kind; ++i)
        choose_unrolling(plan, &self->loops[i]);
}

/* ---- A kernel ---- */

/* Lists its loops, and gives the kind of the outermost. 0 if they differ, or are too many. */
static unsigned find_loops(planner *self)
{
    const symbol *kernel = self->plan->kernel;
    unsigned kind = 0;
    for (size_t i = kernel->first_node; i < kernel->end_node; ++i) {
        const node *it = self->survey.source->nodes[i];
        if (it->kind == NODE_DECLARATOR && it->symbol && it->symbol->kind == SYMBOL_VARIABLE)
            symbolic_declare(&self->values, it);
        if (it->kind != NODE_PARALLEL || it->is_dead)
            continue;
        if (self->plan->loop_count == PLAN_MAX_LOOPS || (!it->inside && kind && kind != it->sign))
            return 0;
        self->loops[self->plan->loop_count++] =
            (loop_plan){.loop = it, .cost = traits_of(&self->survey, kernel, it).cost};
        if (!it->inside) {
            self->outermost = kind ? NULL : it;
            kind = it->sign;
        }
    }
    return kind;
}

static bool can_copy(const symbol *kernel)
{
    for (const token *it = kernel->body->first; it != kernel->body->last; it = it->next) {
        if (it->code == CODE_DIRECTIVES)
            return false;
    }
    return kernel->end_node - kernel->first_node <= MAX_NODES;
}

/* The core launches a variant with a tn_tiling only on buffers of fewer than 2^31 elements. Visits
 * along a line are better left wide: their addresses then differ by constants. */
static bool narrows_subscripts(const planner *self)
{
    const kernel_plan *plan = self->plan;
    for (size_t i = 0; i < plan->kernel->parameter_count; ++i) {
        const symbol *it = plan->kernel->parameters[i];
        if (it->type.kind == TYPE_POINTER && control_changes(it) > 0)
            return false;
    }
    return plan->extents && (plan->visits == 1 || rank_of(self->outermost) > 1);
}

static void plan_kernel(planner *self, traits whole)
{
    kernel_plan *plan = self->plan;
    for (size_t i = 0; i < plan->kernel->parameter_count; ++i)
        plan->reduces |= plan->kernel->parameters[i]->type.kind == TYPE_RESULT;
    const bool may_vary = !whole.is_specific && !whole.makes_pointers && can_copy(plan->kernel);
    const unsigned kind = may_vary ? find_loops(self) : 0;
    if (kind == CODE_TN_FOR && plan->kernel->group_size == 0)
        plan_for(self);
    else if (kind == CODE_TN_GROUPS)
        plan_groups(self, whole.calls_item_loop);
    plan->narrows_subscripts = narrows_subscripts(self);
    const size_t bytes = plan->loop_count * sizeof *plan->loops;
    plan->loops = memcpy(workspace_allocate(self->values.space, bytes + 1), self->loops, bytes);
}

const kernel_plan *variants_plan(const unit *source)
{
    binding *bindings = workspace_allocate(source->space, SYMBOLIC_MAX_BINDINGS * sizeof *bindings);
    const kernel_plan *plans = NULL;
    survey helpers = {.source = source};
    control_begin(source);
    for (size_t i = source->definition_count; i-- > 0;) {
        const symbol *kernel = source->definitions[i];
        if (kernel->kind != SYMBOL_KERNEL || !token_is(kernel->declaration->at, "TN_KERNEL"))
            continue;
        const traits whole = traits_of(&helpers, kernel, NULL);
        /* Code for one backend may count on a thread for each item, and so on its group size. */
        if (whole.is_opaque || (whole.is_specific && whole.keeps_item_state))
            continue;
        planner self = {.survey = helpers,
                        .values = {.space = source->space,
                                   .kernel = kernel,
                                   .bindings = bindings,
                                   .budget = EVALUATION_BUDGET},
                        .plan = WORKSPACE_NEW(source->space, kernel_plan)};
        *self.plan = (kernel_plan){.next = plans, .kernel = kernel};
        plan_kernel(&self, whole);
        plans = self.plan;
    }
    control_end(source);
    return plans;
}
