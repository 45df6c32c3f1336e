/* Calls of the dialect's functions, and of helpers, whose bodies are run in the caller's state. */
#include "lang/flow/run.h"

#include "lang/flow/verdict.h"

#include <string.h>

enum {
    MAX_ARGUMENTS = 32
};

#define PURE_BUILTINS "__builtin_expect __builtin_popcount* __builtin_clz* __builtin_ctz*"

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
        value *argument = &given->of[given->count++];
        *argument = evaluate(self, it);
        /* A returned struct is in the helper's own cells, which its next call will reuse. */
        if (argument->is_struct && !is_running(self, argument->to.root->function))
            value_lose_target(argument);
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

value run_function(flow *self, const symbol *function, const value *arguments, const token *call)
{
    frame entered = {.caller = self->frame, .function = function, .call = call};
    frame *const caller = self->frame;
    merge returns = merge_begin(self), *const outer_returns = self->returns;
    const control outer = self->control;
    self->frame = &entered;
    self->returns = &returns;
    self->control.guard = (value){0};
    self->is_unsure |= function->jumps_back;
    for (size_t i = 0; arguments && i < function->parameter_count; ++i) {
        symbol *parameter = function->parameters[i];
        access_initialise(self, cells_of(self, parameter),
                          value_convert(arguments[i], parameter->type), call);
    }
    execute(self, function->body);
    /* A path whose label was never reached has been lost. */
    for (const pending_goto *it = entered.gotos; it; it = it->next)
        self->is_unsure |= it->paths.arms > 0;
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
        return run_function(self, function, given->of, call->at);
    const bool is_pure = is_known || word_is_among(call->first->word, PURE_BUILTINS);
    value result = value_at(is_pure ? LEVEL_UNIFORM : LEVEL_UNKNOWN);
    result.print = call->first->word->hash;
    for (value *it = given->of; it < given->of + given->count; ++it) {
        value_lose_target(it);
        result = flow_combine(self, OPERATION_OTHER, result, *it, call->first);
    }
    return result;
}

/* ---- The dialect's functions, and the library's ---- */

static value run_arithmetic(flow *self, const node *call, const arguments *given)
{
    const value *of = given->of;
    const operation does = call->builtin->operation;
    if (does == OPERATION_FMA)
        return flow_combine(self, OPERATION_ADD,
                            flow_combine(self, OPERATION_MULTIPLY, of[0], of[1], call->first),
                            of[2], call->first);
    if (call->builtin->kind == BUILTIN_FIXED) {
        value made = value_is_zero(&of[0]) && (given->count == 1 || value_is_zero(&of[1]))
                         ? of[0]
                         : value_combine((step){OPERATION_LINEAR, call->first, call->at, false},
                                         of[0], of[1]);
        made.is_partly = given->count > 1 && of[0].level != of[1].level;
        made.is_input = given->count > 1 && value_is_nonzero(&of[0]) && value_is_nonzero(&of[1]);
        return made;
    }
    const value result = flow_combine(self, does, of[0], of[1], call->first);
    /* frexp, modf and remquo give a second result through their last argument. */
    if (call->builtin->kind == BUILTIN_MATHS && strpbrk(call->builtin->detail, "IR") &&
        given->count > 1)
        access_write(self, &of[given->count - 1], result, false, call->at);
    return result;
}

static value run_memory(flow *self, const node *call, const arguments *given)
{
    value to = given->of[0], from = given->of[1];
    if (strstr(call->builtin->name, "memcpy")) {
        from.to.element = -1;
        from = access_read(self, &from);
        from.is_partly = true;
    }
    value_lose_target(&from);
    if (from.level == LEVEL_CONSTANT && from.number != 0)
        from.level = LEVEL_UNIFORM;
    /* The length is not followed, so the whole variable is taken to be written. */
    to.to.is_part = to.to.is_split = false;
    access_write(self, &to, from, false, call->at);
    return given->of[0];
}

static void run_sincos(flow *self, const node *call, const value *of)
{
    /* The two results differ, and so must their fingerprints. */
    for (int i = 1; i <= 2; ++i) {
        value result = flow_combine(self, OPERATION_OTHER, of[0], (value){0}, call->first);
        result.print = fingerprint_mix(result.print, (fingerprint)i);
        access_write(self, &of[i], result, false, call->at);
    }
}

/* A wide load or store is `to[i] = from[i]` for each of its elements. */
static void run_wide_access(flow *self, const node *call, const value *of)
{
    node index = {.is_constant = true};
    const node sum = {.sign = '+', .at = call->at, .right = &index};
    for (unsigned i = 0; i < call->builtin->width; ++i) {
        const value amount = value_constant(i);
        const value to = move_pointer(self, &of[0], &sum, &amount);
        const value from = move_pointer(self, &of[1], &sum, &amount);
        const value moved = access_read(self, &from);
        const fingerprint element = access_element_print(self, &to);
        const bool is_update = moved.print != access_read(self, &to).print &&
                               (moved.loaded[0] == element || moved.loaded[1] == element);
        access_write(self, &to, moved, is_update, call->at);
    }
}

static value run_atomic(flow *self, const node *call, const value *of)
{
    operation does = call->builtin->operation;
    /* Like a sum, it depends on how often it is done. */
    if (does == OPERATION_XOR && (of[1].level < LEVEL_MAYBE || flow_in_visit(self)))
        does = OPERATION_ADD;
    verdict_atomic(self, does, &of[0], &of[1], call->at);
    /* An exchange stores its operand, where the others fold theirs in. */
    if (strcmp(call->builtin->name, "tn_atomic_exchange") == 0 &&
        self->control.value.level < LEVEL_MAYBE)
        verdict_use(self, &of[1], call->at);
    return (value){.level = flow_in_visit(self) ? LEVEL_VISIT : LEVEL_UNKNOWN,
                   .is_data = true,
                   .print = flow_new_print(self)};
}

/* The position of a random sequence is often no more than "maybe carried", since the numbers decide
 * how many are drawn. It is enough here that it stems from its own value in an earlier visit. */
static void check_ownership(flow *self, const node *call, const value *address)
{
    value held = access_read(self, address);
    if (held.level == LEVEL_MAYBE && held.entries && !address->to.is_part &&
        held.carry.variable == address->to.root && held.carry.cell == address->to.first)
        held.level = LEVEL_CARRIED;
    if (address->to.count > 0)
        verdict_use(self, &held, call->at);
}

static value run_collective(flow *self, const node *call, const arguments *given)
{
    ++self->collectives;
    verdict_agreed(self, &self->control.value, call->at);
    for (const value *it = given->of; it < given->of + given->count; ++it)
        verdict_use(self, it, call->at);
    return (value){
        .level = LEVEL_GROUP, .is_input = true, .is_data = true, .print = flow_new_print(self)};
}

static value run_builtin(flow *self, const node *call, const arguments *given)
{
    const value *of = given->of;
    switch (call->builtin->kind) {
    case BUILTIN_MEMORY:
        return run_memory(self, call, given);
    case BUILTIN_SINCOS:
        run_sincos(self, call, of);
        break;
    case BUILTIN_WIDE_LOAD:
    case BUILTIN_WIDE_STORE:
        run_wide_access(self, call, of);
        break;
    case BUILTIN_OWNERSHIP:
        check_ownership(self, call, &of[0]);
        break;
    case BUILTIN_ATOMIC:
        return run_atomic(self, call, of);
    case BUILTIN_COLLECTIVE:
        return run_collective(self, call, given);
    case BUILTIN_GROUP_SIZE:
    case BUILTIN_ASSERT:
    case BUILTIN_PRINT:
        break;
    case BUILTIN_BARRIER:
        ++self->collectives;
        verdict_agreed(self, &self->control.value, call->at);
        break;
    case BUILTIN_REDUCE:
        ++self->collectives;
        verdict_reduce(self, &of[0], call->at);
        verdict_part(self, call->builtin->operation, &of[1], call->at);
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
