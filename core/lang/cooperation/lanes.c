/* TN_LANES. The front end's own macro has made it a plain `for`, which is what it means to the flow
 * check. Here it gets a partial sum for each lane, and either threads for lanes or a loop over
 * them.
 */
#include "lang/cooperation/effects.h"
#include "lang/cooperation/leader.h"
#include "lang/cooperation/splice.h"

#include <inttypes.h>

enum {
    MAX_WIDTH = 32,
    MAX_SUMS = 64
};

/* The declarators of the loop's head are its count, its width and its index. */
bool is_lanes_loop(const node *it)
{
    return it->kind == NODE_LOOP && it->left && it->left->kind == NODE_DECLARATION &&
           it->left->list && token_is(it->left->list->at, "tn_lanes_");
}

static const node *width_of(const node *loop)
{
    return loop->left->list->next->left;
}

static const symbol *index_of(const node *loop)
{
    return loop->left->list->next->next->symbol;
}

typedef struct lanes {
    const lowering *work;
    const node *item_loop, *loop;
    int64_t width;
    bool are_threads;
    const symbol *sums[MAX_SUMS];
    size_t sum_count;
    bool writes_memory;
} lanes;

/* ---- Rules ---- */

/* `sum_count` if it is none of them. */
static size_t find_sum(const lanes *self, const symbol *variable)
{
    size_t i = 0;
    while (i < self->sum_count && self->sums[i] != variable)
        ++i;
    return i;
}

static _Noreturn void refuse_change(const lanes *self, const node *name, const char *how)
{
    FAIL_AT(
        self->work, name->at,
        "\"%s\" is declared outside TN_LANES, and is %s in it\n"
        "  the lanes may only read such a variable, or only add to a real scalar, with += or -=\n"
        "  declare any other inside the loop",
        name->symbol->name->text, how);
}

static void note_sum(const node *name, const node *by, void *context)
{
    lanes *self = context;
    const symbol *variable = name->symbol;
    if (variable == index_of(self->loop))
        FAIL_AT(self->work, name->at, "\"%s\" is the index of TN_LANES, and cannot be assigned",
                variable->name->text);
    if (declares(self->loop->body, variable))
        return;
    if (by->kind != NODE_ASSIGN || by->left != name || (by->sign != '+' && by->sign != '-') ||
        !type_is_real(variable->type) || variable->type.kind == TYPE_BOOL)
        refuse_change(self, name, "changed");
    const size_t place = find_sum(self, variable);
    if (place == MAX_SUMS)
        FAIL_AT(self->work, name->at, "TN_LANES adds to more variables than the limit of %d",
                MAX_SUMS);
    self->sums[place] = variable;
    self->sum_count += place == self->sum_count;
}

static bool check_node(const node *it, void *context)
{
    lanes *self = context;
    if (is_lanes_loop(it))
        FAIL_AT(self->work, it->at, "TN_LANES cannot stand inside TN_LANES: use a plain for");
    if ((it->kind == NODE_JUMP && it->sign == CODE_GOTO) ||
        (it->kind == NODE_LABEL && it->sign == CODE_NAME))
        FAIL_AT(self->work, it->at, "TN_LANES can hold no goto or label: continue ends one visit");
    if (leads_to_private(it) && !declares(self->loop->body, it->symbol))
        refuse_change(self, it, "a way to change variables");
    find_changes(it, note_sum, self);
    self->writes_memory |= writes_memory(it);
    return true;
}

static bool refuse_break(const node *it, void *context)
{
    const lanes *self = context;
    if (it->kind == NODE_JUMP && it->sign == CODE_BREAK)
        FAIL_AT(self->work, it->at, "break cannot leave TN_LANES: continue ends one visit");
    return it->kind != NODE_LOOP && it->kind != NODE_SWITCH;
}

static bool refuse_read_sum(const node *it, void *context)
{
    const lanes *self = context;
    const node *name = it->kind == NODE_ASSIGN ? it->left : it;
    if (name->kind != NODE_NAME || find_sum(self, name->symbol) == self->sum_count)
        return true;
    if (name == it)
        refuse_change(self, name, "both added to and read");
    walk_nodes(it->right, refuse_read_sum, context);
    return false;
}

typedef struct address_search {
    const node *loop;
    bool may_differ; /* between visits */
} address_search;

static bool seek_difference(const node *it, void *context)
{
    address_search *self = context;
    self->may_differ |= it->kind == NODE_ASSIGN || writes_memory(it) ||
                        (it->kind == NODE_NAME && it->symbol && declares(self->loop, it->symbol));
    return !self->may_differ;
}

/* Looks at the statements that every visit runs: those before the first branch. */
static void refuse_common_update(const lanes *self)
{
    const node *body = self->loop->body;
    const bool is_block = body->kind == NODE_BLOCK;
    for (const node *it = is_block ? body->list : body; it && it->kind <= NODE_DECLARATION;
         it = is_block ? it->next : NULL) {
        if (it->kind != NODE_ASSIGN || !it->sign || !writes_memory(it))
            continue;
        address_search search = {self->loop, false};
        walk_nodes(it->left, seek_difference, &search);
        if (!search.may_differ)
            FAIL_AT(self->work, it->at,
                    "every visit of TN_LANES updates this one element, so the lanes would race\n"
                    "  add to a variable in the loop, and store that after it");
    }
}

static void check_loop(lanes *self)
{
    self->sum_count = 0;
    self->writes_memory = false;
    walk_nodes(self->loop->body, check_node, self);
    walk_nodes(self->loop->body, refuse_break, self);
    walk_nodes(self->loop->body, refuse_read_sum, self);
    refuse_common_update(self);
}

static bool check_loops(const node *it, void *context)
{
    lanes *self = context;
    if (!is_lanes_loop(it))
        return true;
    const node *width = width_of(it);
    const uint32_t size = self->work->group_size;
    if (!width->is_constant || width->value < 1 || width->value > MAX_WIDTH ||
        (width->value & (width->value - 1)) || size % width->value)
        FAIL_AT(self->work, it->at,
                "the width of TN_LANES must be a constant power of two, up to %d, that divides the "
                "group size of %u",
                MAX_WIDTH, size);
    if (self->width && self->width != width->value)
        FAIL_AT(self->work, it->at,
                "this TN_LANES has a width of %" PRId64 ", and another in its item loop %" PRId64,
                width->value, self->width);
    self->width = width->value;
    self->loop = it;
    check_loop(self);
    return false;
}

/* ---- Lowering ---- */

static bool rename_sums(const node *it, void *context)
{
    const lanes *self = context;
    const unit *source = self->work->source;
    const size_t place = it->kind == NODE_NAME ? find_sum(self, it->symbol) : self->sum_count;
    if (place == self->sum_count)
        return true;
    splice_rename(source, it->at, workspace_format(source->space, "tn_sum_%zu", place));
    if (!self->are_threads)
        splice_after(source, it->at, "[tn_lane]");
    return true;
}

static void spell_fold(text *to, size_t place, int64_t first, int64_t count)
{
    if (count == 1) {
        text_add(to, "tn_sum_%zu[%" PRId64 "]", place, first);
        return;
    }
    text_add(to, "(");
    spell_fold(to, place, first, count / 2);
    text_add(to, " + ");
    spell_fold(to, place, first + count / 2, count / 2);
    text_add(to, ")");
}

static void spell_sum(const lanes *self, size_t place, text *before, text *after)
{
    const char *name = self->sums[place]->name->text;
    if (self->are_threads) {
        text_add(before, "TN_TYPE_OF(%s) tn_sum_%zu = 0; ", name, place);
        text_add(after, "TN_SUM_LANES_(%" PRId64 ", tn_sum_%zu); %s %s += tn_sum_%zu; ",
                 self->width, place,
                 declares(self->item_loop, self->sums[place]) ? "" : "if (tn_lane == 0)", name,
                 place);
        return;
    }
    text_add(before, "TN_TYPE_OF(%s) tn_sum_%zu[%" PRId64 "] = {0}; ", name, place, self->width);
    text_add(after, "%s += ", name);
    spell_fold(after, place, 0, self->width);
    text_add(after, "; ");
}

/* Of the head, only the count is kept. */
static bool lower_loops(const node *it, void *context)
{
    lanes *self = context;
    if (!is_lanes_loop(it))
        return true;
    const unit *source = self->work->source;
    const node *count = it->left->list->left;
    const char *index = index_of(it)->name->text;
    text *before = workspace_text(source->space), *after = workspace_text(source->space);
    self->loop = it;
    check_loop(self);
    for (size_t place = 0; place < self->sum_count; ++place)
        spell_sum(self, place, before, after);
    if (self->are_threads && self->writes_memory) {
        text_add(before, "TN_SYNC_LANES_(%" PRId64 "); ", self->width);
        text_add(after, "TN_SYNC_LANES_(%" PRId64 "); ", self->width);
    }
    splice_after(source, it->last, "} %s}", text_string(after));
    splice_remove(count->last->next, node_end_of_head(it));
    splice_before(source, it->at, "{ %s", text_string(before));
    if (self->are_threads)
        splice_after(source, count->last, ", %s = tn_lane; %s < tn_lanes_; %s += %" PRId64 ") {",
                     index, index, index, self->width);
    else
        splice_after(source, count->last,
                     ", tn_base = 0; tn_base < tn_lanes_; tn_base += %" PRId64 ")"
                     "for (int64_t tn_lane = 0, tn_left = tn_lanes_ - tn_base;"
                     "tn_lane < (tn_left < %" PRId64 " ? tn_left : %" PRId64 "); ++tn_lane) {"
                     "__attribute__((unused)) const int64_t %s = tn_base + tn_lane;",
                     self->width, self->width, self->width, index);
    walk_nodes(it->body, rename_sums, self);
    return false;
}

static bool warn_of_one_thread(const lanes *self, const token *at, const char *cause)
{
    workspace_warn(self->work->source->space, token_location(at),
                   "one thread runs all of an item's lanes, because %s", cause);
    return true;
}

/* Whether something keeps the lanes from being threads. If so, it warns. */
static bool report_obstacle(const lanes *self)
{
    const node *loop = self->item_loop;
    /* A lane that saw a failure would leave the others waiting for it. */
    if (self->work->function->may_fail)
        return warn_of_one_thread(self, loop->at, "the kernel can fail an assertion");
    if (loop->left->next && loop->left->next->next)
        return warn_of_one_thread(self, loop->at, "its loop has three indices");
    const token *at = leader_find_obstacle(self->work, loop);
    return at && warn_of_one_thread(
                     self, at, "this both has an effect outside the item and gives a value to it");
}

/* The lane becomes the loop's fastest index. The group size is a multiple of the width, so an
 * item's lanes are neighbouring threads in the same pass. */
static void give_lanes_threads(const lanes *self)
{
    const unit *source = self->work->source;
    const node *loop = self->item_loop;
    fence_item_loop(self->work, loop);
    splice_after(source, loop->at->next, "tn_lane,");
    splice_before(source, loop->list->first, "%" PRId64 ",", self->width);
    splice_rename(source, loop->at, loop->left->next ? "TN_ITEMS_3D" : "TN_ITEMS_2D");
    leader_guard(self->work, loop, self->width);
}

void lanes_lower(const lowering *self, const node *item_loop)
{
    lanes found = {.work = self, .item_loop = item_loop};
    walk_nodes(item_loop->body, check_loops, &found);
    if (found.width == 0)
        return;
    found.are_threads = self->target.has_shuffles && !report_obstacle(&found);
    if (found.are_threads)
        give_lanes_threads(&found);
    walk_nodes(item_loop->body, lower_loops, &found);
}
