#include "lang/simd/partials.h"

#include "lang/rewrite/edit.h"
#include "lang/simd/idioms.h"
#include "lang/simd/search.h"

/* ---- The statements of a kernel ---- */

static finding is_parallel(const node *it, const node *holder, const void *context)
{
    (void)holder, (void)context;
    return it->kind == NODE_PARALLEL ? SEARCH_FOUND : SEARCH_ON;
}

static bool is_reduction(const node *it)
{
    return it->kind == NODE_REDUCE || node_calls(it, BUILTIN_REDUCE);
}

static outline outline_of(const symbol *kernel)
{
    outline found = {0};
    for (const node *it = kernel->body->list; it; it = it->next) {
        if (is_reduction(it)) {
            found.last_reduction = it;
        } else if (search_tree(it, is_parallel, NULL)) {
            found = (outline){found.first_loop ? found.first_loop : it, it, NULL};
        }
    }
    return found;
}

static const lane_variable *find(const partials *plan, const symbol *variable)
{
    for (size_t i = 0; i < plan->count; ++i) {
        if (plan->variables[i].symbol == variable)
            return &plan->variables[i];
    }
    return NULL;
}

/* ---- What would make a lane differ from a thread ---- */

static bool is_outermost_variable(const partials *plan, const symbol *it)
{
    /* The parameters have a scope of their own, round the body's. */
    return variable_is_mutable(it) && it->function == plan->kernel && it->scope <= 2;
}

/* A pointer could reach the thread's own variable in place of a lane's. */
static finding makes_pointer(const node *it, const node *holder, const void *plan)
{
    if (is_visit_loop(it))
        return SEARCH_PAST;
    return is_outermost_variable(plan, variable_pointed_at(it, holder)) ? SEARCH_FOUND : SEARCH_ON;
}

/* Between the visits, the kernel must neither use a partial nor gather one of its own. */
static finding works_between_visits(const node *it, const node *holder, const void *plan)
{
    (void)holder;
    if (is_visit_loop(it)) {
        for (const node *extent = it->list; extent; extent = extent->next) {
            if (search_tree(extent, works_between_visits, plan))
                return SEARCH_FOUND;
        }
        return SEARCH_PAST;
    }
    const bool works =
        (it->kind == NODE_NAME && find(plan, it->symbol)) ||
        (it->kind == NODE_ASSIGN && is_outermost_variable(plan, variable_under(it->left)));
    return works ? SEARCH_FOUND : SEARCH_ON;
}

static bool is_declared_between(const symbol *variable, const token *first, const token *last)
{
    while (first != last && first != variable->at)
        first = first->next;
    return first == variable->at;
}

typedef struct ending {
    const partials *plan;
    const token *first, *last;
} ending;

static bool is_lanes_own(const ending *it, const symbol *variable)
{
    return variable &&
           (find(it->plan, variable) || is_declared_between(variable, it->first, it->last));
}

/* Whether it would do harm for each lane to run this, in a scope of its own. */
static finding cannot_repeat(const node *it, const node *holder, const void *context)
{
    const symbol *pointed = variable_pointed_at(it, holder);
    const bool has_effect =
        (it->kind == NODE_ASSIGN && !is_lanes_own(context, variable_under(it->left))) ||
        (variable_is_mutable(pointed) && !is_lanes_own(context, pointed)) ||
        (it->kind == NODE_CALL && !it->builtin && (!it->symbol || it->symbol->is_marked)) ||
        (it->kind == NODE_CALL && it->builtin && !is_arithmetic(it)) || it->kind == NODE_OPAQUE ||
        it->kind == NODE_UNREAD || it->kind == NODE_JUMP || it->kind == NODE_LABEL ||
        it->kind == NODE_REDUCE;
    return has_effect ? SEARCH_FOUND : SEARCH_ON;
}

static bool can_repeat_ending(const partials *plan, outline parts)
{
    const ending all = {plan, statement_end(parts.last_loop), parts.last_reduction->last};
    for (const token *it = all.first; it != all.last; it = it->next) {
        const bool hides = it->code == CODE_NAME && !it->is_member && it->symbol &&
                           it->symbol->at == it && it->symbol->hidden;
        if (hides || it->code == CODE_PRAGMA || it->code == CODE_DIRECTIVES ||
            it->code == CODE_IGNORED || it->code == CODE_TYPEDEF ||
            (it->code >= CODE_STRUCT && it->code <= CODE_ENUM &&
             (it->next->code == '{' || it->next->next->code == '{')))
            return false;
    }
    for (const node *it = parts.last_loop->next; it != parts.last_reduction->next; it = it->next) {
        const node *repeated = !is_reduction(it) ? it : it->list ? it->list->next : NULL;
        if (!repeated || search_tree(repeated, cannot_repeat, &all))
            return false;
        /* The fold leaves its value in the variable. */
        if (it->kind == NODE_REDUCE && !is_lanes_own(&all, variable_under(repeated)))
            return false;
    }
    return true;
}

/* Whether every reduction is an outermost statement after the loops. */
static bool reduces_at_end(const unit *source, const symbol *kernel, outline parts)
{
    size_t count = 0;
    for (size_t i = kernel->first_node; i < kernel->end_node; ++i)
        count += is_reduction(source->nodes[i]);
    for (const node *it = parts.last_loop->next; it; it = it->next)
        count -= is_reduction(it);
    return count == 0;
}

/* ---- The plan ---- */

static bool add_variable(workspace *space, partials *plan, const symbol *variable)
{
    if (find(plan, variable))
        return true;
    if (plan->count == PARTIALS_MAX_VARIABLES || !is_outermost_variable(plan, variable) ||
        variable->is_parameter)
        return false;
    lane_variable *made = &plan->variables[plan->count];
    const char *stem = workspace_format(space, "tn_partial_%zu", plan->count++);
    const bool is_made = lane_variable_make(space, variable, stem, "tn_lane_count_", made);
    plan->bytes += made->bytes;
    return is_made;
}

bool partials_plan(const unit *source, const symbol *kernel, const survey *visits, size_t count,
                   partials *plan)
{
    const outline parts = outline_of(kernel);
    *plan = (partials){.kernel = kernel, .parts = parts};
    if (!parts.first_loop || !parts.last_reduction || kernel->has_label || kernel->has_unread ||
        !reduces_at_end(source, kernel, parts))
        return false;
    for (const survey *visit = visits; visit < visits + count; ++visit) {
        if (visit->is_unfit || !visit->has_own_state)
            return false;
        for (size_t i = 0; i < visit->variable_count; ++i) {
            const variable_use *use = &visit->variables[i];
            if (variable_is_carried(use) && !add_variable(source->space, plan, use->symbol))
                return false;
        }
    }
    bool has_begun = false;
    for (const node *it = kernel->body->list; it != parts.last_loop->next; it = it->next) {
        has_begun |= it == parts.first_loop;
        const unsigned before = it->first->previous->code;
        if (before == CODE_PRAGMA_END || before == CODE_IGNORED ||
            search_tree(it, makes_pointer, plan) ||
            (has_begun && search_tree(it, works_between_visits, plan)))
            return false;
    }
    /* Compilers reorder a reduction of integers by themselves. */
    bool has_floating = false;
    for (size_t i = 0; i < plan->count; ++i)
        has_floating |= plan->variables[i].has_floating;
    return has_floating && can_repeat_ending(plan, parts);
}

/* ---- The code ---- */

const char *partials_load(workspace *space, const partials *plan, const token *first,
                          const token *last)
{
    const char *all = "";
    for (const lane_variable *it = plan->variables; it < plan->variables + plan->count; ++it) {
        if (search_tokens(first, last, it->symbol))
            all = workspace_format(space, "%sTN_LANE_COPY_(%s) %s", all, it->name, it->load);
    }
    return all;
}

const char *partials_store(workspace *space, const partials *plan, const token *first,
                           const token *last)
{
    const char *all = "";
    for (const lane_variable *it = plan->variables; it < plan->variables + plan->count; ++it) {
        if (search_tokens(first, last, it->symbol))
            all = workspace_format(space, "%s%s", all, it->store);
    }
    return all;
}

static void write_fold(const unit *source, const partials *plan, const node *reduction,
                       const char *earlier, const token *from)
{
    static const char *const operations[] = {
        [OPERATION_ADD] = "tn_add", [OPERATION_MIN] = "tn_min", [OPERATION_MAX] = "tn_max"};
    workspace *space = source->space;
    const node *part = reduction->list->next;
    const bool is_general = reduction->kind == NODE_REDUCE;
    const char *value = edit_spelling(source, part->first, part->last);
    const char *combine = is_general ? edit_spelling(source, part->next->first, part->next->last)
                                     : operations[reduction->builtin->operation];
    const char *running = is_general ? NULL : idiom_extreme_name(space, reduction, part->type);
    combine = running ? running : combine;
    const char *fold = workspace_format(
        space,
        "if (tn_has_visited_) { TN_TYPE_OF(%s) tn_values_[tn_lane_count_]; "
        "TN_EACH_LANE_ { %s{ TN_BEGIN_COPY_ %s tn_values_[TN_LANE_] = (%s); TN_END_COPY_ } } "
        "TN_FOLD_%s_(tn_values_, %s); %s = tn_values_[0]; } ",
        value, partials_load(space, plan, from, part->last), earlier, value,
        type_is_real(part->type) ? "NUMBERS" : "STRUCTS", combine,
        is_general ? value : "tn_folded_");
    if (!is_general) {
        fold = workspace_format(space, "TN_TYPE_OF(%s) tn_folded_ = (%s); %s", value, value, fold);
        edit_erase(source, part->first, part->last);
        edit_respell(source, part->first, "tn_folded_");
    }
    edit_prefix(source, reduction->first, workspace_format(space, "{ %s", fold));
    edit_suffix(source, statement_end(reduction), " }");
}

/* The statement before which a variable's lanes start: the first after its declaration that is not
 * before the loops. */
static const node *start_of(const symbol *variable, outline parts)
{
    for (const node *it = parts.first_loop; it != parts.last_loop; it = it->next) {
        if (it == variable->declaration)
            return it->next;
    }
    return parts.first_loop;
}

static void write_start(const unit *source, const lane_variable *it, outline parts)
{
    const symbol *variable = it->symbol;
    token *start = start_of(variable, parts)->first;
    const bool has_value =
        variable->is_defined || search_tokens(variable->at->next, start->previous, variable);
    const char *empty =
        workspace_format(source->space, "TN_LANE_COPY_(%s) TN_CLEAR_(%s); ", it->name, it->name);
    edit_prefix(source, start,
                workspace_format(source->space, "%sTN_EACH_LANE_ { %s%s} ", it->arrays,
                                 has_value ? "" : empty, it->store));
}

void partials_write(const unit *source, const partials *plan, unsigned lanes)
{
    workspace *space = source->space;
    const outline parts = plan->parts;
    const char *earlier = "";
    for (const node *it = parts.last_loop->next; it != parts.last_reduction->next; it = it->next) {
        if (is_reduction(it))
            write_fold(source, plan, it, earlier, parts.last_loop->next->first);
        else
            earlier = workspace_format(space, "%s%s ", earlier, statement_copy(source, it));
    }
    edit_respell(source, plan->kernel->declaration->at, "TN_KERNEL_INLINED_");
    for (size_t i = 0; i < plan->count; ++i)
        write_start(source, &plan->variables[i], parts);
    edit_prefix(source, parts.first_loop->first,
                workspace_format(space, "enum { tn_lane_count_ = %u }; _Bool tn_has_visited_ = 0; ",
                                 lanes));
}
