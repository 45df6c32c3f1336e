#include "lang/signature/scope.h"

tenon_type scope_find_scalar(span name)
{
    for (tenon_type type = TENON_I8; type <= TENON_C128; ++type) {
        if (span_is(name, tenon_type_name(type)))
            return type;
    }
    return 0;
}

tenon_status scope_find(scope *in, span name, tenon_type *type)
{
    *type = scope_find_scalar(name);
    return *type ? TENON_OK : in->find_struct(in, name, type);
}

const char *scope_hint(span name)
{
    static const char *const hints[][2] = {
        {"int", "write int32_t, or int64_t for a count"},
        {"long", "write int64_t"},
        {"short", "write int16_t"},
        {"char", "write int8_t or uint8_t"},
        {"signed", "write int8_t, int16_t, int32_t or int64_t"},
        {"unsigned", "write uint8_t, uint16_t, uint32_t or uint64_t"},
        {"size_t", "write int64_t or uint64_t"},
        {"ptrdiff_t", "write int64_t"},
        {"bool", "write uint8_t"},
        {"_Bool", "write uint8_t"},
        {"void", "name the element type, or write uint8_t for bytes"},
        {"_Complex", "write tn_c64 or tn_c128"},
        {"enum", "write int32_t"},
        {"struct", "declare the struct with TN_STRUCT, and write its name alone"},
        {"volatile", "leave it out"},
        {"__local", "declare a TN_SHARED array in the kernel"},
        {"__constant", "a buffer is TN_GLOBAL const"},
    };
    for (size_t i = 0; i < sizeof hints / sizeof *hints; ++i) {
        if (span_is(name, hints[i][0]))
            return hints[i][1];
    }
    return "write int8_t to int64_t, uint8_t to uint64_t, float, double, tn_c64, tn_c128 or the "
           "name of a TN_STRUCT; a typedef is not followed, but a macro is";
}
