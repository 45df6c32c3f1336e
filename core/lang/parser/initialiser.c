/* Initialisers, and which part of an object each item of a list is for. */
#include "lang/parser/grammar.h"

#include <string.h>

enum {
    MAX_STEPS = 16,
    MAX_INDEX = 1 << 24
};

/* The part that the next item is for. Each step selects from what the one before it selected. */
typedef struct cursor {
    type whole;
    item_step steps[MAX_STEPS];
    size_t count;
    bool is_lost; /* until the next designator */
} cursor;

static type selected(const cursor *at, size_t count)
{
    type it = at->whole;
    for (size_t i = 0; i < count; ++i)
        it = at->steps[i].member ? at->steps[i].member->type : *it.target;
    return it;
}

static void step_into(cursor *at, const member *part, int64_t index)
{
    const type_kind from = at->is_lost ? TYPE_UNKNOWN : selected(at, at->count).kind;
    at->is_lost = at->count == MAX_STEPS || index < 0 || index > MAX_INDEX ||
                  from != (part ? TYPE_RECORD : TYPE_ARRAY);
    if (!at->is_lost)
        at->steps[at->count++] = (item_step){part, part ? part->index : (uint32_t)index};
}

static void step_to_first(cursor *at)
{
    const type it = selected(at, at->count);
    step_into(at, it.kind == TYPE_RECORD ? it.record->members : NULL, 0);
}

static void step_to_member(cursor *at, const word *name)
{
    for (const member *found = NULL; !at->is_lost && !(found && found->name);) {
        const type it = selected(at, at->count);
        const member *wanted = it.kind == TYPE_RECORD ? record_find(it.record, name) : NULL;
        found = wanted && wanted->owner != it.record ? it.record->members : wanted;
        /* It may be inside an anonymous member. */
        while (found && found != wanted &&
               (found->name || found->type.kind != TYPE_RECORD ||
                !record_find(found->type.record, name)))
            found = found->next;
        step_into(at, found, found ? 0 : -1);
    }
}

static void step_to_next(cursor *at)
{
    for (; at->count > 0; --at->count) {
        item_step *last = &at->steps[at->count - 1];
        const uint32_t length = selected(at, at->count - 1).length;
        at->is_lost |= !last->member && at->count > 1 && length == 0;
        if (last->member ? last->member->next && !last->member->owner->is_union
                         : at->count == 1 || last->index + 1 < length) {
            *last = (item_step){last->member ? last->member->next : NULL, last->index + 1};
            return;
        }
    }
    at->is_lost = true;
}

static bool begins_designator(const token *it)
{
    return it->code == '.' || it->code == '[';
}

static void read_designators(parser *self, cursor *at)
{
    *at = (cursor){.whole = at->whole};
    while (begins_designator(self->next)) {
        if (parser_take(self)->code == '.') {
            token *name = parser_expect(self, CODE_NAME);
            name->is_member = true;
            step_to_member(at, name->word);
        } else {
            const node *index = read_assignment(self);
            parser_expect(self, ']');
            step_into(at, NULL, index->is_constant ? index->value : -1);
        }
    }
    parser_expect(self, '=');
}

static bool has_designators(token *open)
{
    for (token *it = open; it != open->partner; it = parser_after(it)) {
        if (it != open && (it->code == '{' || it->code == '(' || it->code == '['))
            it = it->partner;
        else if ((it == open || it->code == ',') && begins_designator(parser_after(it)))
            return true;
    }
    return false;
}

/* A table may have millions of plain numbers, of which no later step needs a node. */
static bool skip_plain_number(parser *self)
{
    token *number = parser_sees(self, '-') ? parser_after(self->next) : self->next;
    if (number->code != CODE_NUMBER || strpbrk(number->word->text, "lL") ||
        parser_after(number)->code != ',')
        return false;
    while (parser_take(self)->code != ',')
        continue;
    return true;
}

/* Braces may be left out, and a value then goes to the first scalar of the part. */
static void find_part_for(cursor *at, const node *value)
{
    while (!at->is_lost && type_is_aggregate(selected(at, at->count))) {
        const type part = selected(at, at->count);
        const bool is_string = value->at->code == CODE_STRING && part.kind == TYPE_ARRAY &&
                               type_is_integer(*part.target);
        if (is_string || (part.kind == TYPE_RECORD && value->type.kind == TYPE_RECORD &&
                          part.record == value->type.record))
            return;
        at->is_lost = !value->type.kind;
        if (!at->is_lost)
            step_to_first(at);
    }
}

static node *read_item(parser *self, cursor *at)
{
    node *item = node_begin(self, NODE_ITEM, self->next);
    if (begins_designator(self->next))
        read_designators(self, at);
    const type unknown = type_of_kind(TYPE_UNKNOWN);
    const bool is_list = parser_sees(self, '{');
    item->left =
        read_initialiser(self, is_list && !at->is_lost ? selected(at, at->count) : unknown, NULL);
    if (!is_list)
        find_part_for(at, item->left);
    if (!at->is_lost) {
        const member *innermost = at->steps[at->count - 1].member;
        if (!is_list)
            note_conversion(self, item->left, selected(at, at->count),
                            innermost ? innermost->name : NULL);
        item->value = (int64_t)at->count;
        item->steps = memcpy(workspace_allocate(self->space, at->count * sizeof *at->steps),
                             at->steps, at->count * sizeof *at->steps);
        step_to_next(at);
    }
    return node_end(self, item);
}

static node *read_list(parser *self, type of)
{
    node *list = node_begin(self, NODE_LIST, parser_take(self));
    list->type = of;
    list->has_flag = has_designators(list->first);
    const bool skips_numbers =
        self->in.in_table && !list->has_flag && of.kind == TYPE_ARRAY && type_is_real(*of.target);
    cursor *at = WORKSPACE_NEW(self->space, cursor);
    at->whole = of;
    step_to_first(at);
    for (node **end = &list->list; !parser_sees(self, '}');) {
        if (skips_numbers && skip_plain_number(self))
            continue;
        *end = read_item(self, at);
        end = &(*end)->next;
        if (!parser_accept(self, ','))
            break;
    }
    parser_expect(self, '}');
    return node_end(self, list);
}

node *read_initialiser(parser *self, type of, const word *receiver)
{
    parser_descend(self);
    node *read = parser_sees(self, '{') ? read_list(self, of) : read_assignment(self);
    if (read->kind != NODE_LIST)
        note_conversion(self, read, of, receiver);
    --self->in.depth;
    return read;
}
