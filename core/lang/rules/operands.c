/* Without these checks a vendor's compiler would answer a misuse in terms of a macro's expansion,
 * and another would convert the argument in silence. An argument of unknown type is left to it. */
#include "lang/rules/rules.h"

#include <string.h>

enum {
    MAX_UNROLL_COUNT = 1024
};

static bool is_word(type it)
{
    return type_is_integer(it) && type_size(it) >= 4;
}

static type target_of(const node *pointer)
{
    const type value = type_of_value(pointer->type);
    return value.kind == TYPE_POINTER ? *value.target : type_of_kind(TYPE_VOID);
}

static bool is_memory(type it)
{
    return it.space != SPACE_PRIVATE && it.space != SPACE_CONSTANT;
}

bool operands_are_of_integer_extreme(const node *call)
{
    return node_calls(call, BUILTIN_ATOMIC) && call->list &&
           (call->builtin->operation == OPERATION_MIN ||
            call->builtin->operation == OPERATION_MAX) &&
           type_is_integer(target_of(call->list));
}

/* What the argument must be, if it is not that. builtin.h explains the letters. */
static const char *unmet_need(char letter, const node *given, const node *first)
{
    const type target = target_of(given);
    if (!given->type.kind || !target.kind)
        return NULL;
    const bool is_number = type_is_real(target) && target.kind != TYPE_BOOL;
    switch (letter) {
    case 'f':
        return type_is_floating(given->type) ? NULL : "a float or a double";
    case 'F':
        return target.kind == first->type.kind || !first->type.kind
                   ? NULL
                   : "a pointer to the type of the first argument";
    case 'w':
        return is_word(given->type) ? NULL : "an integer of 32 or 64 bits";
    case 'r':
        return type_is_real(given->type) ? NULL : "an integer, a float or a double";
    case 'W':
        return is_word(target) && is_memory(target)
                   ? NULL
                   : "a pointer to an integer of 32 or 64 bits in a buffer or a TN_SHARED array";
    case 'N':
        return (is_word(target) || type_is_floating(target)) && is_memory(target)
                   ? NULL
                   : "a pointer to a float, a double or an integer of 32 or 64 bits, in a buffer "
                     "or a TN_SHARED array";
    case 'm':
        return is_number && is_memory(target)
                   ? NULL
                   : "a pointer to integers, floats or doubles in a buffer or a TN_SHARED array";
    default:
        return is_number && (target.space == SPACE_PRIVATE || target.space == SPACE_UNKNOWN)
                   ? NULL
                   : "a thread's own array of integers, floats or doubles";
    }
}

#define REFUSE_CALL(source, call, format, ...)                                                 \
    workspace_fail((source)->space, token_location((call)->at), format, (call)->builtin->name, \
                   __VA_ARGS__)

/* How many elements certainly end an array, from `array` or `&array[constant]` on. */
static int64_t room_at(const node *pointer)
{
    const node *element =
        pointer->kind == NODE_UNARY && pointer->sign == '&' ? pointer->left : NULL;
    if (element && element->kind == NODE_NAME && element->symbol)
        return 1;
    const bool is_indexed = element && element->kind == NODE_INDEX && element->right->is_constant;
    const node *array = is_indexed ? element->left : pointer;
    if (array->kind != NODE_NAME || array->type.kind != TYPE_ARRAY || array->type.length == 0)
        return INT64_MAX;
    return array->type.length -
           (is_indexed && element->right->value > 0 ? element->right->value : 0);
}

static void check_wide_access(const unit *source, const node *call)
{
    const node *to = call->list, *from = to->next;
    const type_kind kinds[] = {target_of(to).kind, target_of(from).kind};
    if (kinds[0] && kinds[1] && kinds[0] != kinds[1])
        REFUSE_CALL(source, call, "%s converts nothing, so %s", "both sides must have one type");
    const unsigned width = call->builtin->width;
    if (room_at(to) < width || room_at(from) < width)
        REFUSE_CALL(source, call, "%s moves %u elements, and its %s argument has room for fewer",
                    width, room_at(to) < width ? "first" : "second");
}

/* The width decides the result. A variable of 32 bits beside an index would nearly always give 0.
 */
static void check_high_product(const unit *source, const node *call)
{
    const node *a = call->list, *b = a->next;
    const node *narrower = type_size(a->type) < type_size(b->type) ? a : b;
    if (a->type.kind && b->type.kind && type_size(a->type) != type_size(b->type) &&
        !narrower->is_constant)
        REFUSE_CALL(source, call, "%s is given 32 bits and 64 bits\n  %s",
                    "cast one of them, to say which product's high half is meant");
}

static void check_count(const unit *source, const node *call)
{
    size_t count = 0;
    for (const node *given = call->list; given; given = given->next)
        ++count;
    const size_t wanted = strlen(call->builtin->operands);
    if (count != wanted)
        REFUSE_CALL(source, call, "%s takes %zu argument%s, and is given %zu", wanted,
                    wanted == 1 ? "" : "s", count);
}

static void check_call(const unit *source, const node *call)
{
    static const char *const ordinals[] = {"first", "second", "third"};
    const char *letters = call->builtin->operands;
    check_count(source, call);
    size_t index = 0;
    for (const node *given = call->list; given; given = given->next, ++index) {
        const char *need = unmet_need(letters[index], given, call->list);
        if (need)
            REFUSE_CALL(source, call, "%s needs %s as its %s argument", need, ordinals[index]);
        const bool is_written = letters[index] == 'F' || index == 0;
        if (is_written && target_of(given).is_const)
            REFUSE_CALL(source, call, "%s writes through its %s argument, which points to const",
                        ordinals[index]);
    }
    if (!call->list || !call->list->next)
        return;
    if (call->builtin->width > 0)
        check_wide_access(source, call);
    else if (strcmp(letters, "ww") == 0)
        check_high_product(source, call);
}

static void check_hint(const unit *source, const node *hint)
{
    const node *count = hint->list;
    if (!*hint->builtin->operands && token_has(hint->at->next, '('))
        REFUSE_CALL(source, hint, "%s unrolls a whole loop\n  %s",
                    "to unroll by a count, write TN_UNROLL_BY(count)");
    check_count(source, hint);
    if (count && (count->is_constant ? count->value < 1 || count->value > MAX_UNROLL_COUNT
                                     : count->varies || type_is_floating(count->type)))
        REFUSE_CALL(source, hint, "%s needs a constant integer from 1 to %d", MAX_UNROLL_COUNT);
}

void operands_check(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if ((it->kind != NODE_CALL && it->kind != NODE_NAME) || !it->builtin ||
            !it->builtin->operands || it->is_dead || it->at->is_specific)
            continue;
        if (it->builtin->kind == BUILTIN_UNROLL)
            check_hint(source, it);
        else if (it->kind == NODE_CALL && !operands_are_of_integer_extreme(it))
            check_call(source, it);
    }
}
