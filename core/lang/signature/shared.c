#include "lang/signature/shared.h"

#include "lang/signature/count.h"

tenon_status dynamic_array_read(span rest, formula_list *formulas, dynamic_array *read)
{
    read->name = token_next(&rest);
    read->row_bytes = count_read(&rest, UINT32_MAX);
    if (!token_is_name(read->name) || read->row_bytes == 0)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "expected an array, and the bytes of an element");
    const char *extent = token_peek(rest).start;
    read->extent = (span){extent, rest.length - (size_t)(extent - rest.start)};
    TRY(formula_read(&rest, read->kernel, formulas));
    read->formula_index = formulas->count - 1;
    if (token_peek(rest).length > 0)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "expected nothing after the extent");
    return TENON_OK;
}
