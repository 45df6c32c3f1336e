#include "lang/parser/type.h"

enum {
    MAX_LEAVES = 32,
    MAX_LEVELS = 32 /* of arrays, pointers and anonymous members that are followed */
};

bool type_is_unsigned(type it)
{
    return it.kind == TYPE_BOOL || (type_is_integer(it) && it.kind >= TYPE_UNSIGNED_CHAR &&
                                    (it.kind - TYPE_UNSIGNED_CHAR) % 2 == 0);
}

unsigned type_size(type it)
{
    if (!type_is_real(it))
        return 0;
    if (it.kind <= TYPE_UNSIGNED_SHORT)
        return it.kind < TYPE_SHORT ? 1 : 2;
    return it.kind <= TYPE_UNSIGNED || it.kind == TYPE_FLOAT ? 4 : 8;
}

/* Too long a chain is given up, so that the functions here may walk one. */
type type_derive(workspace *space, type_kind kind, type target)
{
    unsigned levels = 0;
    for (type it = target; it.kind >= TYPE_POINTER && it.kind <= TYPE_FUNCTION; it = *it.target)
        ++levels;
    type *kept = WORKSPACE_NEW(space, type);
    *kept = levels < MAX_LEVELS ? target : (type){.space = SPACE_UNKNOWN};
    return (type){.kind = (uint8_t)kind, .target = kept};
}

type type_qualify(workspace *space, type it, bool is_const, address_space where)
{
    if (it.kind == TYPE_ARRAY && (is_const || where)) {
        it.target =
            type_derive(space, TYPE_ARRAY, type_qualify(space, *it.target, is_const, where)).target;
        return it;
    }
    it.is_const |= is_const;
    it.space = where ? (uint8_t)where : it.space;
    return it;
}

type type_element(type it)
{
    while (it.kind == TYPE_ARRAY)
        it = *it.target;
    return it;
}

type type_of_value(type it)
{
    it.kind = it.kind == TYPE_ARRAY ? TYPE_POINTER : it.kind;
    it.space = SPACE_PRIVATE;
    it.is_const = false;
    return it;
}

type type_promote(type it)
{
    return type_of_kind(!type_is_real(it) ? TYPE_UNKNOWN : it.kind < TYPE_INT ? TYPE_INT : it.kind);
}

type type_common(type a, type b)
{
    a = type_promote(a);
    b = type_promote(b);
    if (!a.kind || !b.kind)
        return type_of_kind(TYPE_UNKNOWN);
    const type higher = a.kind > b.kind ? a : b, lower = a.kind > b.kind ? b : a;
    /* A long long cannot hold every unsigned long. */
    if (higher.kind == TYPE_LONG_LONG && lower.kind == TYPE_UNSIGNED_LONG)
        return type_of_kind(TYPE_UNSIGNED_LONG_LONG);
    return higher;
}

bool type_equal(type a, type b)
{
    if (a.kind != b.kind || a.is_const != b.is_const)
        return false;
    if (a.kind >= TYPE_POINTER && a.kind <= TYPE_FUNCTION)
        return type_equal(*a.target, *b.target);
    return a.kind != TYPE_RECORD || a.record == b.record;
}

uint32_t type_leaf_count(type it)
{
    it = type_element(it);
    const bool is_split = it.kind == TYPE_RECORD && !it.record->is_union &&
                          !it.record->has_anonymous && it.record->leaf_count > 0 &&
                          it.record->leaf_count <= MAX_LEAVES;
    return is_split ? it.record->leaf_count : 1;
}

void record_add(workspace *space, record *to, word *name, type of)
{
    member *made = WORKSPACE_NEW(space, member);
    *made = (member){.owner = to,
                     .name = name,
                     .type = of,
                     .index = to->member_count++,
                     .first_leaf = to->leaf_count};
    if (name) {
        made->namesake = name->members;
        name->members = made;
    }
    to->has_anonymous |= !name;
    to->leaf_count += type_leaf_count(of);
    *(to->last ? &to->last->next : &to->members) = made;
    to->last = made;
}

static const member *find(const record *in, const word *name, unsigned level)
{
    /* Either list may be long, so both are walked until one ends. */
    const member *namesake = name->members;
    for (const member *own = in->members; own && namesake; own = own->next) {
        if (own->name == name || namesake->owner == in)
            return own->name == name ? own : namesake;
        namesake = namesake->namesake;
    }
    for (const member *own = in->has_anonymous ? in->members : NULL; own; own = own->next) {
        const bool is_anonymous = !own->name && own->type.kind == TYPE_RECORD && level < MAX_LEVELS;
        const member *inner = is_anonymous ? find(own->type.record, name, level + 1) : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

const member *record_find(const record *in, const word *name)
{
    return find(in, name, 0);
}

/* ---- Layout ---- */

typedef struct layout {
    uint64_t bytes, alignment;
} layout;

/* `steps_left` bounds the work, since structs that hold several of one another grow exponentially.
 */
static layout layout_of(type it, int *steps_left)
{
    const layout unknown = {0, 1};
    if (--*steps_left < 0)
        return unknown;
    if (type_is_real(it) || it.kind == TYPE_POINTER)
        return it.kind == TYPE_POINTER ? (layout){8, 8} : (layout){type_size(it), type_size(it)};
    layout whole = it.kind == TYPE_ARRAY ? layout_of(*it.target, steps_left) : unknown;
    whole.bytes *= it.length;
    for (const member *each = it.kind == TYPE_RECORD ? it.record->members : NULL; each;
         each = each->next) {
        const layout part = layout_of(each->type, steps_left);
        if (part.bytes == 0)
            return unknown;
        const uint64_t padding = -whole.bytes & (part.alignment - 1);
        const uint64_t end = (it.record->is_union ? 0 : whole.bytes + padding) + part.bytes;
        whole.bytes = end > whole.bytes ? end : whole.bytes;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
    }
    whole.bytes += -whole.bytes & (whole.alignment - 1);
    return whole.bytes <= UINT32_MAX ? whole : unknown;
}

uint64_t type_bytes(type it)
{
    int steps_left = 1024;
    return layout_of(it, &steps_left).bytes;
}
