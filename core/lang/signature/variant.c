#include "lang/signature/variant.h"

#include "lang/signature/count.h"

enum {
    MAX_VISITS = 16
};

const char *variant_kind_name(variant_kind kind)
{
    static const char *const names[VARIANT_KINDS] = {"", "for", "groups", "sized"};
    return names[kind];
}

tenon_status variant_read(span rest, const signature *kernel, formula_list *formulas,
                          variant_shape *read)
{
    const span kind = token_next(&rest);
    *read = (variant_shape){0};
    for (variant_kind each = VARIANT_FOR; each < VARIANT_KINDS; ++each)
        read->kind = span_is(kind, variant_kind_name(each)) ? each : read->kind;
    read->group_size = count_read(&rest, SIGNATURE_MAX_GROUP_SIZE);
    read->visits = count_read(&rest, read->kind == VARIANT_FOR ? MAX_VISITS : 1);
    if (!read->kind || !read->group_size || !read->visits)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "expected a kind, a group size and the visits");
    while (read->rank < 3 && token_accept(&rest, read->rank == 0 ? "(" : ",")) {
        TRY(formula_read(&rest, kernel, formulas));
        read->extents[read->rank++] = formulas->count - 1;
    }
    if ((read->rank > 0 && !token_accept(&rest, ")")) || token_peek(rest).length > 0)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "expected up to three extents in parentheses");
    return TENON_OK;
}
