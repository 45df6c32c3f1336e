#include "lang/simd/interchange.h"

#include "lang/rewrite/edit.h"
#include "lang/simd/lanes.h"
#include "lang/simd/search.h"

enum {
    MAX_STAGES = 16,
    MAX_VARIABLES = 32,
    MAX_KEPT_SCALARS = 32
};

/* A variable of an earlier stage. */
typedef struct passed_variable {
    const char *declaration;
    bool is_kept; /* or else its declaration computes it */
    lane_variable lanes;
} passed_variable;

typedef struct planner {
    const unit *source;
    const survey *visit;
    staging *plan;
    passed_variable in_scope[MAX_VARIABLES];
    size_t count, kept_scalars;
} planner;

static const char *joined(const planner *self, const char *first, const char *second)
{
    return workspace_format(self->source->space, "%s%s", first, second);
}

/* ---- Passing variables on ---- */

static bool is_formula(const planner *self, const node *declarator)
{
    const variable_use *use = survey_variable(self->visit, declarator->symbol);
    bool holds = use->is_formula && !use->is_changed && use->value.stride < STRIDE_ANY;
    for (const passed_variable *it = self->in_scope; it < self->in_scope + self->count; ++it)
        holds &=
            !it->is_kept || !search_tokens(declarator->first, declarator->last, it->lanes.symbol);
    return holds;
}

/* Declares a struct or an array again, without its value or const. Null if that cannot be spelt. */
static const char *bare_declaration(const planner *self, const node *declaration,
                                    const node *declarator)
{
    const char *spelt = "";
    bool is_const = type_element(declarator->symbol->type).is_const;
    for (const token *it = declaration->first; it != declaration->list->first; it = it->next) {
        if (it->code == CODE_CONST)
            is_const = false;
        else if (it->code == CODE_NAME || (it->code >= CODE_VOID && it->code <= CODE_STRUCT))
            spelt = workspace_format(self->source->space, "%s%s ", spelt, it->word->text);
        else
            return NULL;
    }
    const token *last =
        declarator->left ? declarator->left->first->previous->previous : declarator->last;
    for (const token *it = declarator->first; it != last->next; it = it->next) {
        if (it != declarator->at && it->code == CODE_NAME && it->symbol && it->symbol->function)
            return NULL;
    }
    return is_const ? NULL
                    : joined(self, spelt, edit_spelling(self->source, declarator->first, last));
}

static bool keep(planner *self, const node *declaration, const node *declarator,
                 passed_variable *made)
{
    workspace *space = self->source->space;
    const symbol *variable = declarator->symbol;
    made->is_kept = true;
    if (!lane_variable_make(space, variable,
                            workspace_format(space, "tn_kept_%zu", self->kept_scalars),
                            workspace_format(space, "%d", INTERCHANGE_LANES), &made->lanes))
        return false;
    self->kept_scalars += made->lanes.scalar_count;
    self->plan->arrays = joined(self, self->plan->arrays, made->lanes.arrays);
    made->declaration =
        type_is_real(variable->type)
            ? workspace_format(space, "%s %s", lane_type_name(variable->type), made->lanes.name)
            : bare_declaration(self, declaration, declarator);
    return made->declaration && !variable->is_static && self->kept_scalars <= MAX_KEPT_SCALARS;
}

/* Passes on what a declaration declares, as far as the code from `later` to `end` needs it. */
static bool pass_on(planner *self, const node *declaration, stage *from, const token *end)
{
    const unit *source = self->source;
    for (const node *it = declaration->list; it; it = it->next) {
        if (it->symbol->kind != SYMBOL_VARIABLE || self->count == MAX_VARIABLES)
            return false;
        passed_variable made = {.lanes.symbol = it->symbol};
        if (is_formula(self, it)) {
            const char *specifiers =
                edit_spelling(source, declaration->first, declaration->list->first->previous);
            made.declaration = workspace_format(source->space, "%s %s", specifiers,
                                                edit_spelling(source, it->first, it->last));
        } else if (!search_tokens(from->last->next, end, it->symbol)) {
            /* It only stops a formula that names it from being declared again. */
            made.is_kept = true;
        } else if (!keep(self, declaration, it, &made)) {
            return false;
        } else if (it->left || search_tokens(it->last->next, from->last, it->symbol)) {
            from->after = joined(self, from->after, made.lanes.store);
        }
        /* This stage may have no other use for it. */
        from->after =
            workspace_format(source->space, "%s(void)%s; ", from->after, it->at->word->text);
        self->in_scope[self->count++] = made;
    }
    return true;
}

static void receive(const planner *self, stage *to)
{
    for (const passed_variable *it = self->in_scope; it < self->in_scope + self->count; ++it) {
        if (it->is_kept && !search_tokens(to->first, to->last, it->lanes.symbol))
            continue;
        to->before =
            workspace_format(self->source->space, "%s__attribute__((unused)) %s; %s", to->before,
                             it->declaration, it->is_kept ? it->lanes.load : "");
        if (it->is_kept && survey_variable(self->visit, it->lanes.symbol)->is_changed)
            to->after = joined(self, to->after, it->lanes.store);
    }
}

/* ---- Stages ---- */

static finding ends_trip(const node *it, const node *holder, const void *context)
{
    (void)holder, (void)context;
    return it->kind == NODE_LOOP                                ? SEARCH_PAST
           : it->kind == NODE_JUMP && it->sign == CODE_CONTINUE ? SEARCH_FOUND
                                                                : SEARCH_ON;
}

/* The statements from `first` to `last` of a body that ends at `end`. */
static bool add_stage(planner *self, const node *first, const node *last, const token *end,
                      bool is_final)
{
    staging *plan = self->plan;
    stage made = {first->first, statement_end(last), "", "", is_final};
    receive(self, &made);
    for (const node *it = first; !is_final && it != last->next; it = it->next) {
        if (search_tree(it, ends_trip, NULL) ||
            (it->kind == NODE_DECLARATION && !pass_on(self, it, &made, end)))
            return false;
    }
    plan->stages = workspace_grow(self->source->space, plan->stages, plan->count, sizeof made);
    plan->stages[plan->count++] = made;
    return plan->count <= MAX_STAGES;
}

static bool plan_body(planner *self, const node *body)
{
    if (survey_interchanges(self->visit, body))
        return plan_body(self, body->body);
    const token *end = statement_end(body);
    const size_t outer_count = self->count;
    const node *first = body->kind == NODE_BLOCK ? body->list : NULL;
    bool is_cut = false;
    for (const node *it = first; it; it = it->next)
        is_cut |= survey_interchanges(self->visit, it);
    if (!is_cut)
        return add_stage(self, body, body, end, true);
    for (const node *it = first; it; it = it->next) {
        const bool is_loop = survey_interchanges(self->visit, it);
        if (!is_loop && it->next && !survey_interchanges(self->visit, it->next))
            continue;
        if (is_loop ? !plan_body(self, it->body) : !add_stage(self, first, it, end, !it->next))
            return false;
        first = it->next;
    }
    self->count = outer_count;
    return true;
}

/* Whether a declaration could mean something else if it were repeated further on. */
static bool has_changing_names(const node *loop)
{
    for (const token *it = loop->body->first; it != loop->last; it = it->next) {
        const symbol *named = it->code == CODE_NAME && !it->is_member ? it->symbol : NULL;
        const bool is_declared_here = named && named->at == it;
        if (it->code == CODE_PRAGMA || it->code == CODE_ENUM ||
            (is_declared_here && (named->hidden || named->kind != SYMBOL_VARIABLE)))
            return true;
    }
    return false;
}

bool interchange_plan(const unit *source, const survey *visit, staging *plan)
{
    *plan = (staging){.arrays = ""};
    if (visit->interchanges && (!visit->is_independent || has_changing_names(visit->loop)))
        return false;
    planner self = {.source = source, .visit = visit, .plan = plan};
    return plan_body(&self, visit->loop->body);
}
