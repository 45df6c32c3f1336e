/* Per-item variables. On a grid, an item is a thread, and they are its plain variables. Elsewhere
 * each becomes an array over the items, and each use gets the subscript tn_item. */
#include "lang/cooperation/bounds.h"
#include "lang/cooperation/effects.h"
#include "lang/cooperation/splice.h"
#include "lang/cooperation/steps.h"

#include <inttypes.h>

#define KEYWORD "TN_PER_ITEM"

/* Null if the declaration has none. */
static token *keyword_of(const node *declaration)
{
    const bool declares_something = declaration->kind == NODE_DECLARATION && declaration->list;
    for (token *it = declaration->first; declares_something && it != declaration->list->first;
         it = it->next) {
        if (it->code == CODE_AUTOMATIC && token_is(it, KEYWORD))
            return it;
    }
    return NULL;
}

static bool is_per_item(const node *name)
{
    return name && name->kind == NODE_NAME && name->symbol && name->symbol->is_per_item;
}

/* ---- Rules ---- */

static void check_declaration(const lowering *self, const node *declaration, const token *keyword)
{
    require_group_size(self, keyword, KEYWORD);
    if (!is_inside(declaration, CODE_TN_GROUPS) || declaration->is_nested)
        FAIL_AT(self, keyword, KEYWORD " belongs in TN_GROUPS, outside item loops, as a statement");
    for (const node *it = declaration->list; it; it = it->next) {
        symbol *variable = it->symbol;
        if (variable->kind != SYMBOL_VARIABLE || variable->is_static || variable->is_shared ||
            type_element(variable->type).is_const)
            FAIL_AT(self, it->at,
                    "\"%s\" is " KEYWORD ", so it must be a variable that is not const, static or "
                    "TN_SHARED",
                    variable->name->text);
        variable->is_per_item = true;
    }
    if (self->function->has_unread)
        FAIL_AT(self, keyword,
                "a kernel with " KEYWORD " variables must be C that Tenon can read throughout");
}

void per_item_find(const lowering *self)
{
    for (size_t i = self->function->first_node; i < self->function->end_node; ++i) {
        const node *it = self->source->nodes[i];
        if (keyword_of(it))
            check_declaration(self, it, keyword_of(it));
    }
}

typedef struct reach {
    const lowering *work;
    const node *first; /* use of a per-item variable */
    bool has_lanes;
} reach;

static bool find_uses(const node *it, void *context)
{
    reach *self = context;
    self->first = !self->first && is_per_item(it) ? it : self->first;
    self->has_lanes |= is_lanes_loop(it);
    return true;
}

static bool refuse_uses_by_group(const node *it, void *context)
{
    const lowering *self = context;
    if (is_per_item(it))
        FAIL_AT(self, it->at,
                "\"%s\" is " KEYWORD ", so only item loops and collectives reach it\n"
                "  for one item's value, use tn_group_broadcast; for all, tn_group_sum or its kin",
                it->symbol->name->text);
    if (it->kind != NODE_PARALLEL || it->sign != CODE_TN_ITEMS)
        return !node_calls(it, BUILTIN_COLLECTIVE);
    for (const node *extent = it->list; extent; extent = extent->next)
        walk_nodes(extent, refuse_uses_by_group, context);
    return false;
}

static void check_fit(const lowering *self, const node *loop, const reach *used, item_bounds bounds)
{
    const char *name = used->first->symbol->name->text;
    if (used->has_lanes)
        FAIL_AT(self, used->first->at,
                "\"%s\" is " KEYWORD ", and an item loop with TN_LANES cannot reach one\n"
                "  pass the value through a TN_SHARED array",
                name);
    if (bounds.volume == 0)
        FAIL_AT(self, loop->at,
                "this loop reaches \"%s\", which is " KEYWORD
                ", so its extents need constant bounds\n"
                "  write each as a constant, or as tn_min(%u, count)",
                name, self->group_size);
    if (bounds.volume > self->group_size)
        FAIL_AT(self, loop->at,
                "this loop reaches \"%s\", which is " KEYWORD ", but has up to %" PRId64
                " items in a group of %u\n  give each item an array, and a plain loop over it",
                name, bounds.volume, self->group_size);
}

/* ---- Item loops ---- */

static void declare_item_number(const unit *source, const node *loop, item_bounds bounds)
{
    const node *i = loop->left, *j = i->next, *k = j ? j->next : NULL;
    const char *number = i->at->word->text;
    if (j)
        number = workspace_format(source->space, "%s + %" PRId64 " * %s", number, bounds.of[0],
                                  j->at->word->text);
    if (k)
        number = workspace_format(source->space, "%s + %" PRId64 " * %s", number,
                                  bounds.of[0] * bounds.of[1], k->at->word->text);
    const bool is_block = loop->body->kind == NODE_BLOCK && !loop->has_flag;
    if (!is_block)
        splice_after(source, loop->last, "}");
    splice_after(source, is_block ? loop->body->first : node_end_of_head(loop),
                 "%s const int64_t tn_item = %s;", is_block ? "" : "{", number);
}

/* A grid numbers a box by its extents. So one that may be cut short runs over its bounds, and skips
 * the items outside. */
static void run_over_bounds(const unit *source, const node *loop, item_bounds bounds)
{
    text *head = workspace_text(source->space), *test = workspace_text(source->space);
    token *const close = node_end_of_head(loop);
    size_t axis = 0;
    for (const node *index = loop->left; index; index = index->next, ++axis) {
        text_add(head, "%s, ", index->at->word->text);
        text_add(test, "%s%s < tn_extents[%zu]", axis ? " && " : "", index->at->word->text, axis);
    }
    for (size_t i = 0; i < axis; ++i)
        text_add(head, "%s%" PRId64, i ? ", " : "", bounds.of[i]);
    splice_after(source, loop->last, "} }");
    splice_after(source, close, "}; %s(%s) if (%s) {", loop->at->word->text, text_string(head),
                 text_string(test));
    splice_remove(close, close);
    splice_before(source, loop->at, "{ const int64_t tn_extents[] = {");
    splice_remove(loop->at, loop->list->first->previous);
}

/* ---- Arrays over the items ---- */

/* An array whose elements are only used one by one gets the item as its last subscript, so that
 * neighbouring items' elements are neighbours. For this, `cell` counts the other uses. */
static void count_uses(const lowering *self)
{
    for (size_t i = self->function->first_node; i < self->function->end_node; ++i) {
        const node *it = self->source->nodes[i];
        const bool is_address = it->kind == NODE_UNARY && it->sign == '&';
        const node *array = is_address ? it->left : it;
        const bool is_element = array->kind == NODE_INDEX && array->type.kind != TYPE_ARRAY;
        while (array->kind == NODE_INDEX && array->left->type.kind == TYPE_ARRAY)
            array = array->left;
        if (it->kind == NODE_DECLARATOR && it->symbol->is_per_item)
            it->symbol->cell = type_bytes(it->symbol->type) == 0;
        else if (is_per_item(array) && (array == it || is_address))
            ++array->symbol->cell;
        else if (is_per_item(array) && is_element && array->type.kind == TYPE_ARRAY)
            --array->symbol->cell;
    }
}

static bool has_item_last(const symbol *variable)
{
    return variable->cell == 0 && variable->type.kind == TYPE_ARRAY;
}

static void add_subscript(const unit *source, const node *it)
{
    const node *array = it;
    while (array->kind == NODE_INDEX && array->left->type.kind == TYPE_ARRAY)
        array = array->left;
    if (is_per_item(array) &&
        (has_item_last(array->symbol) ? it->type.kind != TYPE_ARRAY : array == it))
        splice_after(source, it->last, "[tn_item]");
}

/* The variable as it was declared is kept, under another name, as each item's first value. */
static void declare_array(const lowering *self, const node *declaration, const node *declarator)
{
    const unit *source = self->source;
    const symbol *variable = declarator->symbol;
    const char *name = variable->name->text;
    text *element = workspace_text(source->space), *extents = workspace_text(source->space);
    for (type it = variable->type; has_item_last(variable) && it.kind == TYPE_ARRAY;
         it = *it.target) {
        text_add(element, "[0]");
        text_add(extents, "[%u]", it.length);
    }
    splice_rename(source, declarator->at, workspace_format(source->space, "tn_first_%s", name));
    /* Rows whose length is a power of two would compete for the same sets of the cache. */
    splice_after(source, declaration->last,
                 "%s __typeof__(tn_first_%s%s) %s%s[tn_group_size + %d] %s; %s(%s, tn_first_%s, "
                 "sizeof tn_first_%s%s);",
                 self->target.checks_races ? "" : "TN_SHARED", name, text_string(element), name,
                 text_string(extents),
                 has_item_last(variable) && self->group_size % 64 == 0 ? 16 : 0,
                 self->target.checks_races ? "" : "__attribute__((aligned(64)))",
                 declarator->left ? "TN_START_ITEMS_" : "TN_CLEAR_ITEMS_", name, name, name,
                 text_string(element));
}

static void lower_declaration(const lowering *self, const node *declaration, token *keyword)
{
    for (const node *it = declaration->list; it; it = it->next) {
        if (!it->left)
            splice_after(self->source, it->last, "= {0}");
        if (!self->target.has_grid)
            declare_array(self, declaration, it);
    }
    splice_remove(keyword, keyword);
}

static void lower_loop(lowering *self, const node *loop)
{
    reach used = {.work = self};
    walk_nodes(loop->body, find_uses, &used);
    if (!used.first)
        return;
    const item_bounds bounds = bounds_of(&self->values, loop);
    check_fit(self, loop, &used, bounds);
    if (!self->target.has_grid) {
        declare_item_number(self->source, loop, bounds);
    } else if (bounds.is_ragged) {
        fence_item_loop(self, loop);
        run_over_bounds(self->source, loop, bounds);
    }
}

void per_item_lower(lowering *self)
{
    node *const *const first = self->source->nodes + self->function->first_node;
    node *const *const end = self->source->nodes + self->function->end_node;
    walk_nodes(self->function->body, refuse_uses_by_group, self);
    for (node *const *it = first; it < end; ++it) {
        if ((*it)->kind == NODE_PARALLEL && (*it)->sign == CODE_TN_ITEMS)
            lower_loop(self, *it);
    }
    count_uses(self);
    for (node *const *it = first; it < end; ++it) {
        if (keyword_of(*it))
            lower_declaration(self, *it, keyword_of(*it));
        else if (!self->target.has_grid)
            add_subscript(self->source, *it);
    }
}
