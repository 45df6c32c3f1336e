#include "lang/flow/verdict.h"

#define OWN_COPY "each thread has its own copy, so the result would depend on the backend"
#define IN_ONE_VISIT \
    "do it in one visit, as in TN_FOR(i, 1), or in TN_ITEMS(i, 1) once for each group"

static bool judges_values(const flow *self, const token *at)
{
    return flow_judges(self) && !self->is_unsure && !at->is_specific;
}

static const char *line_of(const flow *self, const token *it, const token *from)
{
    return location_name(self->space, token_location(it), token_location(from));
}

const token *verdict_site(const flow *self, const symbol *variable, const token *at)
{
    const token *site = at;
    for (const frame *it = self->frame; it; it = it->caller) {
        if (it->function == variable->function)
            return site;
        site = it->call;
    }
    return at;
}

/* ", in the call at line 9" if `at` is in a helper. */
static const char *call_of(const flow *self, const token *at)
{
    const frame *outermost = self->frame;
    while (outermost->caller && outermost->caller->caller)
        outermost = outermost->caller;
    if (!outermost->caller)
        return "";
    return workspace_format(self->space, ", in the call at %s", line_of(self, outermost->call, at));
}

/* ---- Carried values ---- */

static const char *remedy_for(const carry *it)
{
    if (!it->is_finished && it->loop->sign == CODE_TN_GROUPS)
        return "declare it inside the loop, and compute it from the group's index";
    if (!it->is_finished)
        return "declare it inside the loop, and compute it from the index; to hand out places, use "
               "tn_atomic_add on a buffer";
    if (it->loop->sign != CODE_TN_ITEMS)
        return "deliver the total with tn_reduce_sum or its kin, and use it in a later launch";
    if (it->variable->type.kind == TYPE_ARRAY)
        return "declare it TN_SHARED if the items are to share it, or TN_PER_ITEM if each has its "
               "own";
    if (it->updates & WAY_ADD)
        return "for a total over the group, declare it TN_PER_ITEM and use tn_group_sum";
    return "for a value that each item keeps, declare it TN_PER_ITEM";
}

static _Noreturn void refuse_carried(flow *self, const carry *it, const token *at)
{
    const char *name = it->variable->name->text, *loop = node_loop_name(it->loop);
    const char *used = line_of(self, verdict_site(self, it->variable, at), it->changed);
    if (it->is_finished)
        REFUSE_SOURCE(self->space, it->changed,
                      "\"%s\" is changed in %s and read after it, at %s\n  " OWN_COPY "\n  %s",
                      name, it->loop->sign == CODE_TN_ITEMS ? "an item loop" : loop, used,
                      remedy_for(it));
    REFUSE_SOURCE(self->space, it->changed,
                  "\"%s\" is carried from one visit of %s to the next, and used at %s\n  " OWN_COPY
                  "\n  %s",
                  name, loop, used, remedy_for(it));
}

/* A thread may keep what it last computed, with its key, and use it while the key is the same. */
static bool may_have_checked_cache(const flow *self, const value *it)
{
    const value *test = &self->control.value;
    return value_may_be_carried(test) && !test->carry.is_finished && !it->carry.is_finished &&
           (test->level == LEVEL_MAYBE || test->carry.updates & (WAY_OVERWRITE | WAY_FORGET)) &&
           it->carry.updates & (WAY_OVERWRITE | WAY_FORGET);
}

void verdict_use(flow *self, const value *it, const token *at)
{
    const bool is_certain =
        it->level == LEVEL_CARRIED || (it->level == LEVEL_SOMETIMES && self->control.branches == 0);
    if (is_certain && judges_values(self, at) && !it->carry.changed->is_specific &&
        self->control.value.level != LEVEL_UNKNOWN && !may_have_checked_cache(self, it))
        refuse_carried(self, &it->carry, at);
}

void verdict_agreed(flow *self, const value *it, const token *at)
{
    if (it->level == LEVEL_CARRIED && !it->carry.is_per_group)
        verdict_use(self, it, at);
}

void verdict_index(flow *self, const symbol *index, const token *at)
{
    if (flow_judges(self) && !at->is_specific)
        REFUSE_SOURCE(self->space, verdict_site(self, index, at),
                      "\"%s\" is the index of %s, and cannot be assigned\n"
                      "  each backend steps it in its own way, so the visits would differ\n"
                      "  copy it to a variable of your own; to skip a visit, use continue",
                      index->name->text, node_loop_name(index->declaration));
}

/* ---- Memory ---- */

static void check_address(flow *self, const value *address, const token *at)
{
    const symbol *root = address->to.root;
    if (flow_judges(self) && !root->is_per_item && root->type.kind == TYPE_POINTER &&
        root->type.target->is_const)
        REFUSE_SOURCE(self->space, at,
                      "the parameter \"%s\" is const, but is written here%s\n"
                      "  Tenon orders the steps of a graph by what each may write, and a GPU may "
                      "keep stale copies\n  remove const from the parameter",
                      root->name->text, call_of(self, at));
    /* Groups may take turns at the halves of a shared array. */
    if (!root->is_shared || !address->carry.is_per_group)
        verdict_use(self, address, at);
}

static bool runs_on_every_thread(const flow *self, const token *at)
{
    return judges_values(self, at) && flow_is_replicated(self) &&
           self->control.value.level < LEVEL_MAYBE;
}

static _Noreturn void refuse_update(flow *self, const symbol *root, const token *at)
{
    REFUSE_SOURCE(self->space, at,
                  "\"%s\" is updated outside TN_FOR and TN_ITEMS%s\n"
                  "  every thread runs this code, so the result would depend on their number\n"
                  "  " IN_ONE_VISIT,
                  root->name->text, call_of(self, at));
}

void verdict_store(flow *self, const value *address, const value *stored, bool is_update,
                   const token *at)
{
    self->shown_totals |= stored->totals;
    if (!address->to.root)
        return;
    check_address(self, address, at);
    verdict_use(self, stored, at);
    /* A carried value decides whether the visit writes its own element. */
    const value *test = &self->control.value;
    const unsigned counts = WAY_ADD | WAY_OTHER | WAY_DETAILS;
    if (address->level == LEVEL_VISIT && !address->is_data && test->level == LEVEL_CARRIED &&
        (test->carry.is_finished ? test->carry.loop->sign == CODE_TN_ITEMS
                                 : !(test->carry.updates & ~counts)))
        verdict_agreed(self, test, at);
    if (!runs_on_every_thread(self, at) || address->level >= LEVEL_MAYBE)
        return;
    if (is_update && stored->level != LEVEL_UNKNOWN)
        refuse_update(self, address->to.root, at);
    workspace_warn(self->space, token_location(at),
                   "\"%s\" is written outside TN_FOR and TN_ITEMS, and so by every thread, in no "
                   "order with the loops: " IN_ONE_VISIT,
                   address->to.root->name->text);
}

/* ---- Reductions ---- */

static const char *const total_names[] = {[OPERATION_ADD] = "a sum",
                                          [OPERATION_MULTIPLY] = "a product",
                                          [OPERATION_MIN] = "a minimum",
                                          [OPERATION_MAX] = "a maximum"};

static void check_updates(flow *self, operation does, const value *part, const token *at)
{
    const carry *it = &part->carry;
    const char *name = it->variable->name->text, *reduced = line_of(self, at, it->changed);
    const unsigned updates = it->updates & ~WAY_DETAILS;
    if (updates == WAY_OVERWRITE)
        REFUSE_SOURCE(
            self->space, it->changed,
            "\"%s\" is overwritten in each visit of %s, and then reduced at %s\n"
            "  only each thread's last visit would count\n"
            "  set it once before the loop, and combine each new value with it, as in sum += term",
            name, node_loop_name(it->loop), reduced);
    if ((it->updates & ~WAY_RISE) == (WAY_ADD | WAY_MULTIPLY) && does == OPERATION_ADD &&
        !type_is_aggregate(it->variable->type))
        REFUSE_SOURCE(
            self->space, it->changed,
            "\"%s\" is scaled in each visit, and then summed at %s\n"
            "  a term's weight would depend on how many visits its thread makes after it\n"
            "  scale each term, or the sum after the loop",
            name, reduced);
    for (operation each = OPERATION_ADD; each <= OPERATION_MAX; ++each) {
        /* Scaling may turn a maximum into a minimum. */
        const bool is_as_gathered = !part->ways || each == OPERATION_ADD || does == OPERATION_ADD;
        if (updates == 1U << each && each != does && total_names[each] && is_as_gathered)
            REFUSE_SOURCE(self->space, it->changed,
                          "\"%s\" is gathered as %s, but reduced as %s at %s\n  " OWN_COPY
                          "\n  use the same operation in the loop and in the reduction",
                          name, total_names[each], total_names[does], reduced);
    }
    if (it->starts_unset && updates == 1U << does)
        REFUSE_SOURCE(self->space, it->variable->at,
                      "\"%s\" has no first value, and is reduced at %s\n  %s", name,
                      line_of(self, at, it->variable->at),
                      "start it as the identity of the reduction, such as 0 for a sum");
}

static void check_surplus(flow *self, operation does, const value *part, const token *at)
{
    const bool is_product = does == OPERATION_MULTIPLY && !part->carry.starts_at_one &&
                            part->carry.updates == WAY_MULTIPLY && !part->ways &&
                            type_is_real(part->carry.variable->type);
    if (part->surplus && !part->surplus->is_specific && (does == OPERATION_ADD || is_product))
        REFUSE_SOURCE(
            self->space, part->surplus,
            "every thread puts this amount into its own part of \"%s\", which is reduced at "
            "%s\n  it would count once for each thread\n"
            "  start %s at %d, and change it only inside TN_FOR or TN_ITEMS; bring in a "
            "constant in the statement of TN_REDUCE",
            part->carry.variable->name->text, line_of(self, at, part->surplus), total_names[does],
            is_product);
}

static void check_distortion(flow *self, operation does, const value *part, const token *at)
{
    if (!part->distorted || part->distorted->is_specific || does == OPERATION_MULTIPLY ||
        (does != OPERATION_ADD && !part->is_extreme))
        return;
    REFUSE_SOURCE(
        self->space, part->distorted,
        "one thread's part of \"%s\" is used here as if it were the total, and the "
        "outcome is reduced at %s\n  " OWN_COPY "\n"
        "  reduce the plain sum, and finish it in the statement of TN_REDUCE or in a later "
        "launch; gather a group's sum in a TN_SHARED array",
        part->part->name->text, line_of(self, at, part->distorted));
}

static void check_part(flow *self, operation does, const value *part, const token *at)
{
    if (part->level != LEVEL_CARRIED || part->carry.changed->is_specific || does > OPERATION_MAX ||
        !total_names[does])
        return;
    if (!(part->ways & ~(WAY_SCALE | WAY_FLIP)))
        check_updates(self, does, part, at);
    check_surplus(self, does, part, at);
    check_distortion(self, does, part, at);
}

/* Each thread may add its own part after the loops, and a minimum may be offered many times. */
void verdict_atomic(flow *self, operation does, const value *address, const value *operand,
                    const token *at)
{
    self->shown_totals |= operand->totals;
    if (!address->to.root)
        return;
    /* A thread may gather a run of equal keys, and flush it when the key changes and at the end. */
    const bool may_flush = flow_in_visit(self) ? self->control.value.level >= LEVEL_MAYBE
                                               : value_may_be_carried(operand);
    check_address(self, may_flush ? &(value){.to = address->to} : address, at);
    if (self->control.value.level >= LEVEL_MAYBE)
        return;
    if (does == OPERATION_ADD && !flow_is_replicated(self))
        verdict_use(self, operand, at);
    if (!runs_on_every_thread(self, at))
        return;
    if (does == OPERATION_ADD && operand->level < LEVEL_MAYBE && !value_is_zero(operand))
        refuse_update(self, address->to.root, at);
    check_part(self, does, operand, at);
}

static void check_once(flow *self, const symbol *result, const token *at)
{
    if (!result || self->control.branches > 0)
        return;
    for (unsigned i = 0; i < self->reduced_count; ++i) {
        if (self->reduced[i] == result)
            REFUSE_SOURCE(self->space, at,
                          "the result \"%s\" was reduced already, at %s\n"
                          "  each reduction needs a result of its own",
                          result->name->text, line_of(self, self->reduced_at[i], at));
    }
    if (self->reduced_count < sizeof self->reduced / sizeof *self->reduced) {
        self->reduced_at[self->reduced_count] = at;
        self->reduced[self->reduced_count++] = result;
    }
}

void verdict_reduce(flow *self, const value *result, const token *at)
{
    if (!judges_values(self, at) || self->control.value.level == LEVEL_UNKNOWN)
        return;
    verdict_use(self, &self->control.value, at);
    check_once(self, result->to.root, at);
}

void verdict_part(flow *self, operation does, const value *part, const token *at)
{
    if (!judges_values(self, at) || self->control.value.level == LEVEL_UNKNOWN)
        return;
    check_part(self, does, part, at);
    if (does == OPERATION_ADD && value_is_nonzero(part))
        REFUSE_SOURCE(self->space, at, "%s",
                      "this value is the same on every thread, so its sum would depend on their "
                      "number\n  add to it inside TN_FOR or TN_ITEMS, starting from 0");
}

void verdict_deliver(flow *self, const value *delivered, const token *at)
{
    self->shown_totals |= delivered->totals;
    if (!judges_values(self, at))
        return;
    const carry *it = &delivered->carry;
    if (delivered->level == LEVEL_CARRIED && flow_is_replicated(self) &&
        self->control.value.level < LEVEL_MAYBE && !it->changed->is_specific)
        REFUSE_SOURCE(
            self->space, at,
            "this delivers one thread's part of \"%s\", which is changed at %s\n  " OWN_COPY
            "\n  combine the parts with tn_reduce_sum, tn_reduce_min, tn_reduce_max or TN_REDUCE",
            it->variable->name->text, line_of(self, it->changed, at));
    if (self->control.value.level < LEVEL_MAYBE)
        verdict_use(self, delivered, at);
    const bool varies =
        delivered->level == LEVEL_VISIT ||
        (delivered->level == LEVEL_GROUP && self->loop_count > 0 && !flow_in_visit(self));
    if (varies && self->control.branches == 0 && !self->control.is_first)
        REFUSE_SOURCE(self->space, at, "%s",
                      "every visit delivers its own value as the result, and any of them may be "
                      "the last\n  combine the values with tn_reduce_sum, tn_reduce_min, "
                      "tn_reduce_max or TN_REDUCE");
}
