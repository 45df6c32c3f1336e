/* Only code that a kernel reaches is checked, since a shared header may hold more for the host.
 * Code under a condition on the backend is left to that backend's compiler. */
#include "lang/rules/rules.h"

typedef struct lack {
    const char *what, *remedy;
} lack;

static const lack long_double = {"long double", "use double"};

/* lang/extents/shared.c takes the first extent of a kernel's TN_SHARED array. */
static lack variable_length(const node *note)
{
    const token *name = note->at->previous;
    while (name->code == ']')
        name = name->partner->previous;
    const symbol *array = name->code == CODE_NAME ? name->symbol : NULL;
    if (!array || array->at != name || !array->is_shared)
        return (lack){"an array of variable length", "give it a constant extent"};
    if (name == note->at->previous && note->function && note->function->kind == SYMBOL_KERNEL)
        return (lack){0};
    return (lack){
        "an array of variable length",
        "only the first extent of a TN_SHARED array may depend on the kernel's arguments; "
        "for more, multiply them and compute the index"};
}

static lack noted_lack(const node *it)
{
    switch ((exclusion)it->sign) {
    case EXCLUDED_LONG_DOUBLE:
        return long_double;
    case EXCLUDED_VARIABLE_LENGTH:
        return variable_length(it);
    case EXCLUDED_VARIADIC:
        return (lack){"a function with \"...\"", "use a macro, or pass an array"};
    case EXCLUDED_BIT_FIELD:
        return (lack){"a bit-field", "use an integer with shifts and masks"};
    default:
        return (lack){it->at->word->text, token_is(it->at, "_Atomic")
                                              ? "use tn_atomic_add and its kin"
                                          : token_is(it->at, "_Thread_local")
                                              ? "a kernel's own variables are a thread's"
                                              : "use tn_c64 or tn_c128"};
    }
}

static lack lack_in_name(const node *it)
{
    const symbol *named = it->symbol;
    if (it->builtin && it->builtin->kind == BUILTIN_MATHS && builtin_suffix(it->at->word) == 'l')
        return long_double;
    if (!named || named->is_vendors || named->at->is_specific)
        return (lack){0};
    if (named->kind == SYMBOL_FUNCTION && !it->is_callee)
        return (lack){"a pointer to a function",
                      "call the helper by name, and choose it with a switch or a macro"};
    if (named->is_recursive && it->function->kind == SYMBOL_FUNCTION)
        return (lack){"recursion", "use a loop, with an array for a stack"};
    if (named->is_static && !type_element(named->type).is_const && type_element(named->type).kind)
        return (lack){"a variable that is static, or in the file's scope, and not const",
                      "make a table const; pass what changes in a buffer"};
    return (lack){0};
}

static lack lack_in(const node *it)
{
    const node *literal = it->kind == NODE_UNARY && it->sign == '&' ? it->left : it;
    if (it->kind == NODE_EXCLUDED)
        return noted_lack(it);
    if (it->kind == NODE_NAME)
        return lack_in_name(it);
    if (literal->kind == NODE_COMPOUND_LITERAL && (literal != it || it->type.kind == TYPE_ARRAY))
        return (lack){"the address of a compound literal", "declare a variable for it"};
    if (it->kind == NODE_DECLARATOR && it->symbol->is_shared && it->left)
        return (lack){"an initialiser of a TN_SHARED array",
                      "set the elements in an item loop, and follow it with tn_barrier()"};
    return (lack){0};
}

void exclusions_check(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        /* A type in the file belongs to no function, and some compilers fail on it unused. */
        const bool is_in_type = !it->function && it->kind == NODE_EXCLUDED;
        if (it->is_dead || it->at->is_specific ||
            !(is_in_type || (it->function && it->function->is_reached)))
            continue;
        const lack found = lack_in(it);
        if (found.what && is_in_type)
            workspace_warn(source->space, token_location(it->at),
                           "%s is not part of the kernel language, and some backends lack it: %s",
                           found.what, found.remedy);
        else if (found.what)
            REFUSE_SOURCE(
                source->space, it->at,
                "%s is not part of the kernel language, since some backends lack it\n  %s",
                found.what, found.remedy);
    }
}
