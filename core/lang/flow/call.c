/* Calls of the dialect's functions, and of helpers, whose bodies are run in the caller's state. */
#include "lang/flow/run.h"

#include "lang/flow/verdict.h"

#include <string.h>

enum {
    MAX_ARGUMENTS = 32
};

typedef struct arguments {
    value of[MAX_ARGUMENTS];
    size_t count;
} arguments;

static bool is_running(const flow *self, const symbol *function)
{
    const frame *it = self->frame;
    while (it && it->function != function)
        it = it->caller;
    return it;
}

/* C leaves the order of a call's arguments open, and compilers really differ in it. */
static void warn_of_order(flow *self, const size_t *marks, size_t count, const token *at)
{
    const unsigned first_stamp = self->stamps + 1;
    for (size_t argument = 0; argument < count; ++argument) {
        const unsigned stamp = ++self->stamps;
        for (size_t i = marks[argument]; i < marks[argument + 1]; ++i, --self->steps_left) {
            cell *it = &self->cells[self->trail[i].cell];
            if (it->stamp >= first_stamp && it->stamp != stamp &&
                is_running(self, it->owner->function))
                workspace_warn(self->space, token_location(at),
                               "two arguments of this call change \"%s\", in an order that differs "
                               "between backends: compute them in statements of their own",
                               it->owner->name->text);
            it->stamp = stamp;
        }
    }
}

static void evaluate_arguments(flow *self, const node *call, arguments *given)
{
    size_t marks[MAX_ARGUMENTS + 1] = {self->trail_count};
    for (const node *it = call->list; it; it = it->next) {
        if (given->count == MAX_ARGUMENTS) {
            self->is_unsure = true;
            return;
        }
        given->of[given->count++] = evaluate(self, it);
        marks[given->count] = self->trail_count;
    }
    if (flow_judges(self) && given->count > 1)
        warn_of_order(self, marks, given->count, call->at);
}

/* ---- Helpers ---- */

/* In a visit, a helper that is given only the visit's own values can do nothing wrong. */
static bool is_worth_following(const flow *self, const arguments *given)
{
    bool is_worth = !flow_in_visit(self);
    for (const value *it = given->of; it < given->of + given->count; ++it)
        is_worth |=
            it->level >= LEVEL_MAYBE || it->to.count > 0 ||
            (it->to.root && it->to.root->type.kind != TYPE_ARRAY &&
             (it->to.root->type.kind != TYPE_POINTER || it->to.root->type.target->is_const));
    return is_worth;
}

static value run_helper(flow *self, const node *call, const arguments *given)
{
    symbol *function = call->symbol;
    frame entered = {.caller = self->frame, .function = function, .call = call->at};
    frame *const caller = self->frame;
    merge returns = merge_begin(self), *const outer_returns = self->returns;
    const control outer = self->control;
    self->frame = &entered;
    self->returns = &returns;
    self->control.guard = NULL;
    self->is_unsure |= function->has_label || function->has_unread;
    for (size_t i = 0; i < given->count; ++i)
        access_initialise(self, cells_of(self, function->parameters[i]), given->of[i], call->at);
    execute(self, function->body);
    merge_add(self, &returns);
    merge_end(self, &returns, self->control.value.level);
    self->control = outer;
    self->returns = outer_returns;
    self->frame = caller;
    return entered.returned;
}

static value run_other(flow *self, const node *call, arguments *given)
{
    const symbol *function = call->symbol;
    const bool is_known = function && function->body && function->parameter_count == given->count &&
                          !is_running(self, function);
    if (is_known && is_worth_following(self, given))
        return run_helper(self, call, given);
    value result = value_at(is_known ? LEVEL_UNIFORM : LEVEL_UNKNOWN);
    for (value *it = given->of; it < given->of + given->count; ++it) {
        result.level = it->level > result.level ? it->level : result.level;
        value_lose_target(it);
    }
    return result;
}

/* ---- The dialect's functions, and the library's ---- */

static value run_arithmetic(flow *self, const node *call, const arguments *given)
{
    const value *of = given->of;
    const operation does = call->builtin->operation;
    const bool is_replicated = flow_is_replicated(self);
    if (does == OPERATION_FMA)
        return value_combine(
            OPERATION_ADD, value_combine(OPERATION_MULTIPLY, of[0], of[1], call->at, is_replicated),
            of[2], call->at, is_replicated);
    if (call->builtin->kind == BUILTIN_FIXED) {
        value made = value_is_zero(&of[0]) && (given->count == 1 || value_is_zero(&of[1]))
                         ? of[0]
                         : value_combine(OPERATION_LINEAR, of[0], of[1], call->at, false);
        made.is_partly = given->count > 1 && of[0].level != of[1].level;
        return made;
    }
    const value result = value_combine(does, of[0], of[1], call->at, is_replicated);
    /* frexp, modf and remquo give a second result through their last argument. */
    if (call->builtin->kind == BUILTIN_MATHS && strpbrk(call->builtin->detail, "IR") &&
        given->count > 1)
        access_write(self, &of[given->count - 1], result,
                     (write_kind){call->at, UPDATE_OVERWRITE, false});
    return result;
}

static value run_memory(flow *self, const node *call, const arguments *given)
{
    value to = given->of[0], from = given->of[1];
    if (strstr(call->builtin->name, "memcpy")) {
        from = access_read(self, &given->of[1], NULL);
        from.is_partly = true;
    }
    value_lose_target(&from);
    if (from.level == LEVEL_CONSTANT && from.number != 0)
        from.level = LEVEL_UNIFORM;
    /* The length is not followed, so the whole variable is taken to be written. */
    to.to.is_part = false;
    access_write(self, &to, from, (write_kind){call->at, OPERATION_OTHER, false});
    return given->of[0];
}

static value run_builtin(flow *self, const node *call, const arguments *given)
{
    const value *of = given->of;
    switch (call->builtin->kind) {
    case BUILTIN_MEMORY:
        return run_memory(self, call, given);
    case BUILTIN_ATOMIC:
        verdict_atomic(self, call->builtin->operation, &of[0], &of[1], call->at);
        return value_at(flow_in_visit(self) ? LEVEL_VISIT : LEVEL_UNKNOWN);
    case BUILTIN_ASSERT:
    case BUILTIN_PRINT:
        break;
    case BUILTIN_BARRIER:
        ++self->collectives;
        verdict_agreed(self, &self->control.value, call->at);
        break;
    case BUILTIN_REDUCE:
        ++self->collectives;
        verdict_reduce(self, call->builtin->operation, &of[0], &of[1], call->at);
        break;
    case BUILTIN_RESULT_SET:
        verdict_deliver(self, &of[1], call->at);
        break;
    default:
        return run_arithmetic(self, call, given);
    }
    return value_at(LEVEL_UNIFORM);
}

value run_call(flow *self, const node *call)
{
    /* This frame is large, so it counts as several levels of recursion. */
    enum {
        LEVELS = 8
    };
    arguments given = {0};
    self->depth += LEVELS;
    evaluate_arguments(self, call, &given);
    const value result =
        call->builtin ? run_builtin(self, call, &given) : run_other(self, call, &given);
    self->depth -= LEVELS;
    return result;
}

/* ---- TN_REDUCE ---- */

/* It is known for the dialect's functions, and for a helper that is just `return a + b;`. */
static operation operation_of_combiner(const node *combine)
{
    if (combine->kind == NODE_NAME && combine->builtin)
        return combine->builtin->operation;
    const symbol *helper = combine->kind == NODE_NAME ? combine->symbol : NULL;
    const node *only = helper && helper->body ? helper->body->list : NULL;
    const node *formula = only && only->kind == NODE_JUMP ? only->left : NULL;
    if (!formula || formula->kind != NODE_BINARY || formula->left->kind != NODE_NAME ||
        formula->right->kind != NODE_NAME)
        return OPERATION_OTHER;
    return operation_of_sign(formula->sign);
}

void run_reduction(flow *self, const node *reduction)
{
    const node *variable = reduction->list->next;
    const value result = evaluate(self, reduction->list),
                address = evaluate_address(self, variable);
    const value part = access_read(self, &address, variable);
    ++self->collectives;
    verdict_reduce(self, operation_of_combiner(variable->next), &result, &part, reduction->at);

    /* The statement sees the total. Only one thread runs it, and what it changes is of no further
     * use, so the state before it goes on. */
    const size_t mark = self->trail_count;
    const control outer = self->control;
    merge leaves = merge_begin(self), *const breaks = self->breaks,
          *const continues = self->continues;
    for (uint32_t i = 0; i < address.to.count; ++i)
        cell_set(self, address.to.first + i, value_at(LEVEL_UNIFORM));
    self->breaks = self->continues = &leaves;
    self->is_finishing = true;
    execute(self, reduction->body);
    self->is_finishing = self->is_dead = false;
    self->breaks = breaks;
    self->continues = continues;
    self->control = outer;
    saved_release(self, leaves.cells);
    cells_undo(self, mark);
}
