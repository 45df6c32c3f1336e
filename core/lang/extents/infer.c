/* Follows the code of a kernel that always runs, through its loops and helpers.
 *
 * An access that every visit makes is made at the last index of each loop, and at the first. So the
 * body is followed once with the index bound to each. Whatever element comes out is one that the
 * kernel really reaches, whether or not it is the furthest: a need can be too small, but never too
 * large. */
#include "lang/extents/control.h"
#include "lang/extents/needs.h"
#include "lang/extents/steps.h"

enum {
    MAX_TWICE_FOLLOWED = 4 /* within more indices than this, only the last value is tried */
};

typedef struct inference {
    evaluator *values;
    needs found;
    const word *guard;
    int indices; /* how many are bound */
} inference;

/* One index of a loop, with its values in [begin, end). */
typedef struct axis {
    const symbol *index;
    symbolic begin, end;
} axis;

static void follow(inference *self, const node *it);
static void follow_step(inference *self, const node *it);

/* ---- Expressions ---- */

static void note_access(inference *self, const node *access, const symbolic *address)
{
    const polynomial one = polynomial_of_constant(1);
    need made = {address->name, address->number, self->guard, access};
    if (address->kind == SYMBOLIC_POINTER && polynomial_add(&made.count, &one, 1))
        needs_add(self->values->space, &self->found, &made);
}

static bool is_lvalue_operator(const node *it)
{
    return it->kind == NODE_INDEX || it->kind == NODE_MEMBER ||
           (it->kind == NODE_UNARY && it->sign == '*');
}

/* `is_reached` is false where only its address is taken. */
static void follow_lvalue(inference *self, const node *it, bool is_reached)
{
    for (; is_lvalue_operator(it) && (it->sign == '.' || it->left->type.kind == TYPE_ARRAY);
         it = it->left)
        follow(self, it->right);
    if (!is_lvalue_operator(it)) {
        follow(self, it);
        return;
    }
    follow(self, it->left);
    follow(self, it->right);
    if (is_reached) {
        const symbolic address = symbolic_address(self->values, it);
        note_access(self, it, &address);
    }
}

/* The pointers through which one of the dialect's functions reaches memory. */
static void note_arguments(inference *self, const node *call)
{
    const builtin *function = call->builtin;
    const bool takes_pointers =
        function->kind == BUILTIN_SINCOS || function->kind == BUILTIN_ATOMIC || function->width > 0;
    const polynomial last = polynomial_of_constant(function->width > 0 ? function->width - 1 : 0);
    for (const node *each = call->list; each && takes_pointers; each = each->next) {
        symbolic address = symbolic_of(self->values, each);
        note_access(self, call, &address);
        if (function->width > 0 && polynomial_add(&address.number, &last, 1))
            note_access(self, call, &address);
    }
}

/* An unknown name of Tenon's may be a macro that does not evaluate its arguments. */
static void follow_call(inference *self, const node *call)
{
    if (!call->symbol && !call->builtin)
        return;
    for (const node *each = call->list; each; each = each->next)
        follow(self, each);
    if (call->builtin)
        note_arguments(self, call);
    const size_t outer = self->values->binding_count;
    if (call->symbol && symbolic_enter(self->values, call))
        follow(self, call->symbol->body);
    self->values->binding_count = outer;
}

static void follow_expression(inference *self, const node *it)
{
    if (is_lvalue_operator(it)) {
        follow_lvalue(self, it, it->type.kind != TYPE_ARRAY && it->type.kind != TYPE_UNKNOWN);
    } else if (it->kind == NODE_UNARY && it->sign == '&') {
        follow_lvalue(self, it->left, false);
    } else if (it->kind == NODE_CALL) {
        follow_call(self, it);
    } else if (it->kind == NODE_CHOICE) {
        follow(self, it->condition);
    } else if (it->kind != NODE_SIZEOF) {
        follow(self, it->left);
        if (it->kind != NODE_BINARY || (it->sign != CODE_AND && it->sign != CODE_OR))
            follow(self, it->right);
        for (const node *each = it->list; each; each = each->next)
            follow(self, each);
    }
}

/* ---- Loops ---- */

/* Adds to the guard that the axis is not empty. False if it is, or may be for all that is known. */
static bool guard_axis(inference *self, const axis *it)
{
    workspace *space = self->values->space;
    polynomial length = it->end.number;
    int64_t constant = 0;
    if (it->begin.kind != SYMBOLIC_INTEGER || it->end.kind != SYMBOLIC_INTEGER ||
        !polynomial_add(&length, &it->begin.number, -1))
        return false;
    if (polynomial_is_constant(&length, &constant))
        return constant > 0;
    const char *spelt = polynomial_spell(space, &length);
    self->guard = word_of_string(space, workspace_format(space, "%s%s%s > 0",
                                                         self->guard ? self->guard->text : "",
                                                         self->guard ? " && " : "", spelt));
    self->values->budget -= self->guard->length / SYMBOLIC_BYTES_A_NODE;
    return true;
}

static void follow_corners(inference *self, const axis *axes, size_t count, const node *body)
{
    if (count == 0) {
        follow_step(self, body);
        return;
    }
    const polynomial one = polynomial_of_constant(1);
    symbolic corners[2] = {axes->end, axes->begin};
    if (!polynomial_add(&corners[0].number, &one, -1))
        return;
    const size_t outer = self->values->binding_count;
    const int tried = ++self->indices <= MAX_TWICE_FOLLOWED ? 2 : 1;
    for (int i = 0; i < tried; ++i) {
        symbolic_bind(self->values, axes->index, &corners[i]);
        follow_corners(self, axes + 1, count - 1, body);
        self->values->binding_count = outer;
    }
    --self->indices;
}

static void follow_box(inference *self, const axis *axes, size_t count, const node *body)
{
    const word *outer = self->guard;
    bool runs = true;
    for (size_t i = 0; i < count && runs; ++i)
        runs = guard_axis(self, &axes[i]);
    if (runs)
        follow_corners(self, axes, count, body);
    self->guard = outer;
}

static void follow_parallel(inference *self, const node *loop)
{
    axis axes[3];
    size_t count = 0;
    const node *index = loop->left;
    for (const node *extent = loop->list; extent; extent = extent->next, index = index->next) {
        if (control_changes(index->symbol) > 0 || control_exits(extent, &self->values->budget))
            return;
        axes[count++] = (axis){index->symbol,
                               {.kind = SYMBOLIC_INTEGER},
                               symbolic_converted(self->values, extent, index->symbol->type)};
    }
    for (const node *extent = loop->list; extent; extent = extent->next)
        follow(self, extent);
    follow_box(self, axes, count, loop->body);
}

static bool is_name_of(const node *it, const symbol *variable)
{
    return it->kind == NODE_NAME && it->symbol == variable;
}

/* The variable of `for (int k = begin; k < end; ++k)`, if nothing else changes it. Otherwise null.
 */
static const symbol *counter_of(const node *loop)
{
    const node *start = loop->left, *test = loop->condition, *step = loop->right;
    if (!start || !test || !step || start->kind != NODE_DECLARATION || !start->list ||
        start->list->next || !start->list->left)
        return NULL;
    const symbol *counter = start->list->symbol;
    const bool steps_by_one =
        step->kind == NODE_ASSIGN && step->sign == '+' && is_name_of(step->left, counter) &&
        (!step->right || (step->right->is_constant && step->right->value == 1));
    const bool is_bounded = test->kind == NODE_BINARY && test->sign == '<' &&
                            is_name_of(test->left, counter) &&
                            !type_is_unsigned(type_common(counter->type, test->right->type));
    return steps_by_one && is_bounded && type_is_integer(counter->type) &&
                   counter->type.kind >= TYPE_INT && !type_is_unsigned(counter->type) &&
                   control_changes(counter) == 1
               ? counter
               : NULL;
}

static void follow_plain_loop(inference *self, const node *loop)
{
    evaluator *values = self->values;
    const symbol *counter = counter_of(loop);
    if (loop->sign == CODE_DO) {
        follow_step(self, loop->body);
    } else if (counter && !control_exits(loop, &values->budget) &&
               !(control_exits(loop->body, &values->budget) & EXIT_BREAK)) {
        const axis only = {counter,
                           symbolic_converted(values, loop->left->list->left, counter->type),
                           symbolic_of(values, loop->condition->right)};
        follow_box(self, &only, 1, loop->body);
    }
}

/* ---- Statements ---- */

/* The order within an expression is not fixed, so none is followed that may be left half way. */
static void follow_whole(inference *self, const node *expression)
{
    if (expression && node_calls(expression, BUILTIN_ASSERT))
        expression = expression->list;
    if (!control_exits(expression, &self->values->budget))
        follow(self, expression);
}

static void follow_step(inference *self, const node *it)
{
    (it->kind <= NODE_OPAQUE ? follow_whole : follow)(self, it);
}

static void follow_sequence(inference *self, const node *first)
{
    for (const node *it = first; it; it = it->next) {
        follow_step(self, it);
        if (control_exits(it, &self->values->budget))
            return;
    }
}

static void follow_statement(inference *self, const node *it)
{
    const size_t outer = self->values->binding_count;
    switch (it->kind) {
    case NODE_DECLARATION:
        follow_sequence(self, it->list);
        return;
    case NODE_DECLARATOR:
        follow_whole(self, it->left);
        symbolic_declare(self->values, it);
        return;
    case NODE_BLOCK:
        follow_sequence(self, it->list);
        break;
    case NODE_IF:
    case NODE_SWITCH:
        follow_whole(self, it->condition);
        break;
    case NODE_JUMP:
        follow_whole(self, it->left);
        break;
    case NODE_LOOP:
        follow_plain_loop(self, it);
        break;
    case NODE_PARALLEL:
        follow_parallel(self, it);
        break;
    default:
        break;
    }
    self->values->binding_count = outer;
}

static void follow(inference *self, const node *it)
{
    evaluator *values = self->values;
    if (!it || --values->budget < 0 || values->depth >= SYMBOLIC_MAX_DEPTH)
        return;
    ++values->depth;
    if (it->kind <= NODE_OPAQUE)
        follow_expression(self, it);
    else
        follow_statement(self, it);
    --values->depth;
}

void infer_needs(evaluator *self, text *lines)
{
    inference work = {.values = self};
    if (!control_is_opaque(self->kernel))
        follow(&work, self->kernel->body);
    needs_write(self, &work.found, lines);
}
