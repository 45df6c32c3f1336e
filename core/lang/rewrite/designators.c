#include "lang/rewrite/designators.h"

#include "lang/rewrite/edit.h"
#include "lang/signature/manifest.h"

#include <stdlib.h>

typedef struct entry {
    const node *item;
    size_t position;
} entry;

static size_t step_count(const node *item)
{
    return item ? (size_t)item->value : 0;
}

static size_t common_steps(const node *a, const node *b)
{
    size_t count = 0;
    while (count < step_count(a) && count < step_count(b) &&
           a->steps[count].index == b->steps[count].index)
        ++count;
    return count;
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const size_t common = common_steps(a->item, b->item);
    if (common < step_count(a->item) && common < step_count(b->item))
        return a->item->steps[common].index > b->item->steps[common].index ? 1 : -1;
    if (step_count(a->item) != step_count(b->item))
        return step_count(a->item) > step_count(b->item) ? 1 : -1;
    return (a->position > b->position) - (a->position < b->position);
}

static bool is_in_union(item_step it)
{
    return it.member && it.member->owner->is_union;
}

/* Keeps the last of the items for each part. 0 if two overlap in any other way. */
static size_t drop_overridden(entry *sorted, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; ++i) {
        const node *item = sorted[i].item, *next = i + 1 < count ? sorted[i + 1].item : NULL;
        const size_t common = common_steps(item, next);
        if (common == step_count(item) && common == step_count(next))
            continue;
        if (next && (common == step_count(item) || is_in_union(item->steps[common])))
            return 0;
        sorted[kept++] = sorted[i];
    }
    return kept;
}

/* What stands between two items. Either may be null, at the ends of the list. */
static const char *between(workspace *space, const node *previous, const node *item)
{
    text *to = space->scratch;
    const size_t common = common_steps(previous, item);
    for (size_t level = common + 1; level < step_count(previous); ++level)
        text_add(to, "}");
    for (size_t level = common; level < step_count(item); ++level) {
        const item_step step = item->steps[level];
        const bool follows = previous && level == common;
        text_add(to, "%s", follows ? ", " : level > 0 ? "{" : "");
        if (is_in_union(step) && step.index > 0 && step.member->name)
            text_add(to, ".%s%s = ", step.member->name->is_reserved ? RENAMED_PREFIX : "",
                     step.member->name->text);
        for (uint32_t i = follows ? previous->steps[level].index + 1 : 0;
             i < step.index && !is_in_union(step); ++i)
            text_append(to, "{}, ", 4);
    }
    return workspace_keep(space, to);
}

static bool can_be_spelt(const node *item)
{
    bool can = step_count(item) > 0;
    for (size_t i = 0; i < step_count(item); ++i)
        can &= !is_in_union(item->steps[i]) || item->steps[i].index == 0 ||
               item->steps[i].member->name;
    return can;
}

static void give_up(const unit *source, const node *list)
{
    workspace_warn(
        source->space, token_location(list->first),
        "Tenon cannot put these items in order for a compiler of C++, which may refuse their "
        "designators: set each part once, with plain constants as indices");
}

void designators_remove(const unit *source, const node *list)
{
    entry *sorted = NULL;
    size_t count = 0;
    for (const node *item = list->list; item; item = item->next, ++count) {
        if (!can_be_spelt(item)) {
            give_up(source, list);
            return;
        }
        sorted = workspace_grow(source->space, sorted, count, sizeof *sorted);
        sorted[count] = (entry){item, count};
    }
    if (count > 0)
        qsort(sorted, count, sizeof *sorted, compare_entries);
    if ((count = drop_overridden(sorted, count)) == 0) {
        give_up(source, list);
        return;
    }
    /* The values move behind a mark, and what is left before it goes. */
    token *mark = edit_insert(source, list->last, "");
    for (size_t i = 0; i < count; ++i) {
        const node *value = sorted[i].item->left;
        edit_prefix(source, value->first,
                    between(source->space, i > 0 ? sorted[i - 1].item : NULL, sorted[i].item));
        edit_move(value->first, value->last, list->last);
    }
    edit_erase(source, list->first->next, mark);
    edit_prefix(source, list->last, between(source->space, sorted[count - 1].item, NULL));
}
