#include "lang/variant/plan.h"

#include "lang/cooperation/cooperation.h"
#include "lang/rewrite/edit.h"

#include <inttypes.h>
#include <string.h>

/* A variant is made by copying its kernel's tokens to stand after it, with changes on the way. Each
 * keeps its line, so a compiler or a profiler still points at the author's. */
typedef struct copier {
    const rewriting *work;
    const unit *source;
    const kernel_plan *plan;
    token *end;          /* the copy grows before this */
    const token *latest; /* of the originals */
} copier;

static void copy_range(copier *self, const token *first, const token *last);

/* Whether the bracket opens a subscript of a buffer parameter, other than for its address, which
 * may lie anywhere. The element is then in the buffer, so its index fits an int32_t. */
static bool opens_narrow_subscript(const kernel_plan *plan, const token *bracket)
{
    const token *name = bracket->previous, *before = name->previous;
    const symbol *buffer = name->code == CODE_NAME && !name->is_member ? name->symbol : NULL;
    if (!plan->narrows_subscripts || !buffer || !buffer->is_parameter ||
        buffer->function != plan->kernel || buffer->at == name)
        return false;
    while (before->code == '(')
        before = before->previous;
    return buffer->type.kind == TYPE_POINTER && before->code != '&';
}

static token *copy(copier *self, const token *it)
{
    token *made = edit_insert(self->source, self->end, "");
    token *const before = made->previous;
    *made = *it;
    made->previous = before;
    made->next = self->end;
    self->latest = it;
    if (it->code == '[' && opens_narrow_subscript(self->plan, it))
        edit_suffix(self->source, made, "(int32_t)(");
    if (it->code == ']' && opens_narrow_subscript(self->plan, it->partner))
        edit_prefix(self->source, made, ")");
    return made;
}

/* Copies tokens as they are. */
static void copy_plainly(copier *self, const token *first, const token *last)
{
    for (const token *it = first; it != last->next; it = it->next)
        copy(self, it);
}

static void add(copier *self, const char *spelling)
{
    token *made = copy(self, self->latest);
    made->code = CODE_STRAY;
    made->spaced = true;
    edit_respell(self->source, made, spelling);
}

#define ADD(self, ...) add(self, workspace_format((self)->source->space, __VA_ARGS__))

/* ---- Loops ---- */

/* Copies a loop's head under the name of another macro, which may take more arguments first. */
static void copy_head(copier *self, const node *loop, const char *name, const char *arguments)
{
    const token *open = loop->at->next;
    const char *form = !loop->list->next ? "" : !loop->list->next->next ? "2D_" : "3D_";
    edit_respell(self->source, copy(self, loop->at),
                 workspace_format(self->source->space, "%s_%s", name, form));
    copy(self, open);
    add(self, arguments);
    copy_plainly(self, open->next, open->partner);
}

static void copy_body(copier *self, const node *loop)
{
    add(self, "{");
    copy_range(self, node_end_of_head(loop)->next, loop->last);
    add(self, "}");
}

/* These give the last token that they have dealt with. Where the body stands only once, that is the
 * end of the head, since a rewrite may have added to the body's last token what closes more. */
static const token *copy_for(copier *self, const node *loop)
{
    const kernel_plan *plan = self->plan;
    const node *index = loop->left;
    while (index->next)
        index = index->next;
    const char *name = index->at->word->text;
    const uint32_t step = index == loop->left ? plan->group_size : 1;
    copy_head(self, loop, "TN_TILED_FOR",
              workspace_format(self->source->space, "%s, %u, %u,",
                               plan->extents && !plan->reduces ? "EXACT" : "ANY", plan->group_size,
                               plan->visits));
    if (plan->visits == 1) {
        ADD(self, "TN_ONE_VISIT_(%s)", name);
        return node_end_of_head(loop);
    }
    ADD(self, "{ TN_ALL_VISITS_(%u, %u, %s)", plan->visits, step, name);
    copy_body(self, loop);
    ADD(self, "TN_LAST_VISITS_(%u, %s)", step, name);
    copy_body(self, loop);
    add(self, "}");
    return loop->last;
}

/* Declarators for the indices of a thread's item. Where a pass holds whole rows, each thread stays
 * in its column, which a compiler may not see. */
static const char *spell_indices(const copier *self, const loop_plan *it)
{
    workspace *space = self->source->space;
    const int64_t size = self->plan->group_size, width = it->bounds.of[0],
                  height = it->bounds.of[1];
    const node *i = it->loop->left, *j = i->next, *k = j ? j->next : NULL;
    const char *item = workspace_format(space, "(tn_thread + tn_pass * %" PRId64 ")", size);
    if (!j)
        return workspace_format(space, "%s = %s", i->at->word->text, item);
    const char *row =
        size % width ? workspace_format(space, "(%s / %" PRId64 ")", item, width)
                     : workspace_format(space, "(tn_thread / %" PRId64 " + tn_pass * %" PRId64 ")",
                                        width, size / width);
    const char *plane =
        workspace_format(space, "%s = %s %% %" PRId64 ", %s = %s", i->at->word->text,
                         size % width ? item : "tn_thread", width, j->at->word->text, row);
    return k ? workspace_format(space, "%s %% %" PRId64 ", %s = %s / %" PRId64, plane, height,
                                k->at->word->text, row, height)
             : plane;
}

/* The same where the extents may number the items otherwise than the bounds do. The extents decide,
 * as in every loop that has no plan, so that an item keeps its thread from one to the next. */
static const char *spell_ragged_indices(const copier *self, const loop_plan *it)
{
    text *spelt = workspace_text(self->source->space);
    const node *index = it->loop->left;
    size_t axis = 0;
    text_add(spelt, "tn_place0 = tn_thread + tn_pass * %u", self->plan->group_size);
    for (; index->next; index = index->next, ++axis)
        text_add(spelt, ", TN_SPLIT_PLACE_(%s, tn_place%zu, tn_place%zu, tn_m%zu, %" PRId64 ")",
                 index->at->word->text, axis + 1, axis, axis, it->bounds.of[axis]);
    text_add(spelt, ", %s = tn_place%zu", index->at->word->text, axis);
    return text_string(spelt);
}

/* With `is_full`, the extents are known to be the bounds. */
static void add_passes(copier *self, const loop_plan *it, bool is_full)
{
    const int64_t size = self->plan->group_size, volume = it->bounds.volume;
    text *inside = workspace_text(self->source->space);
    text_add(inside, "1");
    size_t axis = 0;
    const char *indices =
        it->bounds.is_ragged && !is_full ? spell_ragged_indices(self, it) : spell_indices(self, it);
    for (const node *index = it->loop->left; index && !is_full; index = index->next)
        text_add(inside, " && %s < tn_m%zu", index->at->word->text, axis++);
    if (is_full && volume % size)
        text_add(inside,
                 " && ((tn_pass + 1) * %" PRId64 " <= %" PRId64 " || tn_thread < %" PRId64 ")",
                 size, volume, volume % size);
    if (volume > size)
        ADD(self, "TN_UNROLLED_(%u)", is_full ? it->unrolled : 1);
    ADD(self, "TN_PASSES_(%" PRId64 ", (%s), %s)", (volume + size - 1) / size, indices,
        text_string(inside) + (inside->length > 1 ? strlen("1 && ") : 0));
}

static const token *copy_items(copier *self, const loop_plan *it)
{
    copy_head(self, it->loop, "TN_ITEM_EXTENTS", "");
    if (it->bounds.is_constant || it->unrolled == 1) {
        add_passes(self, it, it->bounds.is_constant);
        return node_end_of_head(it->loop);
    }
    ADD(self, "{ if (tn_m0 == %" PRId64 " && tn_m1 == %" PRId64 " && tn_m2 == %" PRId64 ")",
        it->bounds.of[0], it->bounds.of[1], it->bounds.of[2]);
    add_passes(self, it, true);
    copy_body(self, it->loop);
    add(self, "else");
    add_passes(self, it, false);
    copy_body(self, it->loop);
    add(self, "}");
    return it->loop->last;
}

static const token *copy_groups(copier *self, const node *loop)
{
    copy_head(self, loop, "TN_TILED_GROUPS", "");
    return node_end_of_head(loop);
}

static const loop_plan *plan_of_loop(const kernel_plan *plan, const token *keyword)
{
    const bool is_keyword = keyword->code >= CODE_TN_FOR && keyword->code <= CODE_TN_ITEMS;
    for (size_t i = 0; i < plan->loop_count && is_keyword; ++i) {
        if (plan->loops[i].loop->at == keyword)
            return &plan->loops[i];
    }
    return NULL;
}

static void copy_range(copier *self, const token *first, const token *last)
{
    for (const token *it = first;; it = it->next) {
        const loop_plan *planned = plan_of_loop(self->plan, it);
        if (!planned)
            copy(self, it);
        else if (it->code == CODE_TN_FOR)
            it = copy_for(self, planned->loop);
        else if (it->code == CODE_TN_GROUPS)
            it = copy_groups(self, planned->loop);
        else
            it = copy_items(self, planned);
        if (it == last)
            return;
    }
}

/* ---- Parameters ---- */

static bool is_declared_restrict(const symbol *pointer)
{
    const token *it = pointer->at->previous;
    while (it->code != '*' && it->code != CODE_RESTRICT && it->code != '(')
        it = it->previous;
    return it->code != '*';
}

static bool gains_restrict(const copier *self, const symbol *it)
{
    return it->type.kind == TYPE_POINTER && !is_declared_restrict(it) &&
           may_be_restrict(self->work, it->type, self->plan->kernel->has_barrier);
}

/* The core launches the variant only if every argument in the extents fits an int32_t. */
static bool is_narrowed(const kernel_plan *plan, const symbol *it)
{
    bool is_member = false;
    if (!plan->extents || it->type.kind != TYPE_LONG)
        return false;
    for (span rest = span_of(plan->extents), name; (name = token_next(&rest)).length > 0;) {
        if (!is_member && span_is(name, it->name->text))
            return true;
        is_member = span_is(name, ".");
    }
    return false;
}

/* `open` is the parenthesis before the parameters. */
static void copy_parameters(copier *self, const token *open, text *prologue)
{
    const kernel_plan *plan = self->plan;
    size_t index = 0;
    for (const token *it = open; it != open->partner; it = it->next) {
        const symbol *named =
            index < plan->kernel->parameter_count && plan->kernel->parameters[index]->at == it
                ? plan->kernel->parameters[index++]
                : NULL;
        token *made = copy(self, it);
        if (named && gains_restrict(self, named))
            edit_prefix(self->source, made, " TN_RESTRICT ");
        if (named && is_narrowed(plan, named)) {
            text_add(prologue, " TN_UNUSED_ int64_t %s = TN_NARROW_(tn_wide_%s);", it->word->text,
                     it->word->text);
            edit_prefix(self->source, made, "tn_wide_");
        }
    }
    /* A rewrite may have put a hidden parameter before the closing parenthesis. */
    const word *close = open->partner->word;
    edit_respell(self->source, copy(self, open->partner),
                 workspace_format(self->source->space, "%.*s%s)", (int)close->length - 1,
                                  close->text, plan->extents ? ", const tn_tiling tn_tiles" : ""));
}

/* ---- A kernel ---- */

static void write_variant(const rewriting *work, const kernel_plan *plan)
{
    const unit *source = work->source;
    const symbol *kernel = plan->kernel;
    const token *keyword = kernel->declaration->at, *open = keyword->next;
    copier self = {work, source, plan, edit_insert(source, kernel->body->last->next, ""), keyword};
    text *prologue = workspace_text(source->space);
    add(&self, "TN_VARIANT_HEAD");
    copy(&self, open);
    ADD(&self, "%s, %s,", kernel->name->text,
        kernel->group_size > 0 ? cooperation_spell_bounds(source, kernel)
                               : workspace_format(source->space, "%u", plan->group_size));
    copy_parameters(&self, open->partner->previous->partner, prologue);
    copy(&self, open->partner);
    copy(&self, kernel->body->first);
    add(&self, workspace_keep(source->space, prologue));
    copy_range(&self, kernel->body->first->next, kernel->body->last);
}

void variants_write(const rewriting *work, const kernel_plan *plans, text *lines)
{
    for (const kernel_plan *it = plans; it; it = it->next) {
        if (it->kernel->group_size == 0)
            edit_suffix(work->source, it->kernel->declaration->at, "_BOUNDED_");
        if (!lines || !it->kind)
            continue;
        write_variant(work, it);
        text_add(lines, "variant %s %s %u %u", it->kernel->name->text, variant_kind_name(it->kind),
                 it->group_size, it->visits);
        text_add(lines, it->extents ? " (%s)\n" : "%s\n", it->extents ? it->extents : "");
    }
}
