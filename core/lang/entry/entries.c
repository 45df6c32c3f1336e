#include "lang/entry/entries.h"

#include "base/error.h"
#include "lang/rewrite/opencl_c.h"
#include "lang/signature/scope.h"
#include "lang/token/literal.h"

#include <string.h>

static void add_line_directive(text *to, record_place place)
{
    text_add(to, "#line %lu ", place.line);
    literal_add(to, span_of(place.file));
    text_add(to, "\n");
}

void entries_add_layout_checks(text *to, const records *declared)
{
    for (size_t i = 0; i < declared->manifest.struct_count; ++i) {
        const type_info *info = type_find(declared->manifest.structs[i]);
        /* The source may have gone on to use these names for macros. */
        text_add(to, "#undef %s\n", info->name);
        for (uint32_t m = 0; m < info->member_count; ++m)
            text_add(to, "#undef %s\n", info->member[m].name);
        add_line_directive(to, records_find_place(declared, true, info->name));
        /* Not &&, of which a compiler may warn that its operand is constant. */
        const char *prefix = records_prefix(declared, info->name);
        text_add(to, "_Static_assert((sizeof(%s%s) == %u)", prefix, info->name, info->size_bytes);
        for (const type_member *it = info->member; it < info->member + info->member_count; ++it)
            text_add(to, " & (__builtin_offsetof(%s%s, %s%s) == %u)", prefix, info->name,
                     records_prefix(declared, it->name), it->name, it->offset_bytes);
        text_add(to, ", \"struct %s is not laid out as on the host\");\n", info->name);
    }
}

static tenon_status add_direct(text *to, span source, const records *declared)
{
    (void)declared;
    text_append(to, source.start, source.length);
    return TENON_OK;
}

/* On one line, so that a debugger and the compiler's messages both point at the kernel's head. */
static void add_packed_entry(text *to, const records *declared, const signature *kernel)
{
    text_add(to, "TN_ENTRY(%s) {", kernel->name);
    for (uint32_t i = 0; i < kernel->parameter_count; ++i) {
        const parameter *one = &kernel->parameters[i];
        text_add(to, " %s%s%s %stn_%u;",
                 one->layout.kind == TENON_PARAMETER_RESULT ? RESULT_PREFIX : "",
                 records_prefix(declared, tenon_type_name(one->type)), tenon_type_name(one->type),
                 one->layout.kind == TENON_PARAMETER_POINTER ? "*" : "", i);
        text_add(to, " __builtin_memcpy(&tn_%u, (const char *)tn_block + %u, %u);", i,
                 one->layout.offset_bytes, one->layout.size_bytes);
    }
    text_add(to, " tn_body_%s(*tn_mine", kernel->name);
    for (uint32_t i = 0; i < kernel->parameter_count; ++i)
        text_add(to, ", tn_%u", i);
    text_add(to, "); }\n");
}

static tenon_status add_packed(text *to, span source, const records *declared)
{
    text_append(to, source.start, source.length);
    text_add(to, "\n\n");
    entries_add_layout_checks(to, declared);
    for (size_t i = 0; i < declared->manifest.kernel_count; ++i) {
        const signature *kernel = &declared->manifest.kernels[i];
        const record_place place = records_find_place(declared, false, kernel->name);
        add_line_directive(to, place);
        add_packed_entry(to, declared, kernel);
    }
    return TENON_OK;
}

/* The checks are rewritten with the source, so they follow what it renames and omits. */
static tenon_status add_offset(text *to, span source, const records *declared)
{
    text checked = {0};
    text_append(&checked, source.start, source.length);
    text_add(&checked, "\n");
    entries_add_layout_checks(&checked, declared);
    const tenon_status status =
        checked.failed ? FAIL_NO_MEMORY() : opencl_c_rewrite(checked.data, &declared->manifest, to);
    text_release(&checked);
    return status;
}

static const entry_style styles[] = {
    {"direct", LANGUAGE_CXX, true, false, add_direct},
    {"packed", LANGUAGE_C, false, false, add_packed},
    {"offset", LANGUAGE_OPENCL_C, true, true, add_offset},
};

tenon_status entry_style_find(const char *name, const entry_style **style)
{
    const size_t count = sizeof styles / sizeof *styles;
    for (size_t i = 0; i < count; ++i) {
        *style = &styles[i];
        if (strcmp(styles[i].name, name) == 0)
            return TENON_OK;
    }
    *style = NULL;
    tenon_error_set("\"%s\" is not an entry style; there are:", name);
    for (size_t i = 0; i < count; ++i)
        tenon_error_set("%s %s", tenon_last_error(), styles[i].name);
    return TENON_ERROR_INVALID_ARGUMENT;
}
