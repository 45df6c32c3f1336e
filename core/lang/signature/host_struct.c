/* tenon_struct_type: the type of a struct as an application declared it. */
#include "base/error.h"
#include "lang/signature/structure.h"

#include <inttypes.h>

/* A chain that is made by hand could be a circle. */
enum {
    MAX_CHAIN_LENGTH = 65536
};

typedef struct host_scope {
    scope base;
    tenon_struct *chain;
} host_scope;

static tenon_status lay_out(scope *in, const tenon_struct *declaration, tenon_type *type)
{
    if (!declaration || !declaration->name || !declaration->members)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "tenon_struct_type: the declaration, its name or its members are null");
    TRY(structure_parse(in, span_of(declaration->name), span_of(declaration->members), type));
    if (tenon_type_size(*type) != declaration->size_bytes)
        return TENON_FAIL(TENON_ERROR_SIGNATURE,
                          "struct \"%s\" takes %" PRIu64 " bytes on the host, but its members %s "
                          "take %zu in a kernel",
                          declaration->name, declaration->size_bytes, type_find(*type)->members,
                          tenon_type_size(*type));
    return TENON_OK;
}

static tenon_status resolve(scope *in, tenon_struct *declaration, tenon_type *type)
{
    *type = declaration ? __atomic_load_n(&declaration->type, __ATOMIC_ACQUIRE) : 0;
    if (*type)
        return type_find(*type) ? TENON_OK : type_refuse(*type);
    TRY(lay_out(in, declaration, type));
    __atomic_store_n(&declaration->type, *type, __ATOMIC_RELEASE);
    return TENON_OK;
}

static tenon_status find_in_chain(scope *in, span name, tenon_type *type)
{
    tenon_struct *link = ((host_scope *)in)->chain;
    for (int seen = 0; link && seen < MAX_CHAIN_LENGTH; ++seen, link = link->earlier) {
        if (link->name && span_is(name, link->name))
            return resolve(in, link, type);
    }
    *type = 0;
    return TENON_OK;
}

tenon_type tenon_struct_type(tenon_struct *declaration)
{
    host_scope in = {{find_in_chain, 0}, declaration};
    tenon_type type = 0;
    return resolve(&in.base, declaration, &type) == TENON_OK
               ? type
               : type_intern_fault(tenon_last_error());
}
