#include "module/shared.h"

#include "base/fp_modes.h"
#include "loader/selection/backend.h"

#include <inttypes.h>
#include <string.h>

/* Stands for every size that is larger. The sum of a kernel's arrays then cannot overflow. */
#define HUGE_BYTES ((uint64_t)1 << 56)

tenon_status shared_find_limit(struct kernel *kernel)
{
    if (kernel->signature->shared_count == 0)
        return TENON_OK;
    const dynamic_array *first = kernel->dynamic_arrays;
    uint64_t limit = 0;
    const tenon_status status = backend_shared_limit(&kernel->physical->selected, &limit);
    if (status != TENON_OK)
        return TENON_FAIL(status, "%s\n  %.*s: the TN_SHARED array \"%.*s\" needs that",
                          tenon_last_error(), SPAN_ARGS(first->place), SPAN_ARGS(first->name));
    /* A kernel counts bytes in 32 bits. */
    kernel->shared_limit_bytes = limit < UINT32_MAX ? limit : UINT32_MAX;
    return TENON_OK;
}

tenon_status shared_prepare(struct kernel *kernel)
{
    if (kernel->signature->shared_count == 0)
        return TENON_OK;
    const tenon_shared_extension *extension = backend_find_shared(kernel->physical->backend);
    uint64_t bytes = 0;
    TRY(CALL_BACKEND(extension->kernel_prepare(kernel->native, &bytes)));
    kernel->static_shared_bytes = shared_round_up(bytes);
    return TENON_OK;
}

static const formula *extent_of(const struct kernel *kernel, const dynamic_array *array)
{
    return &kernel->unit->requirements.formulas.at[array->formula_index];
}

/* 0 if its extent has no value, or is not positive. */
static uint64_t bytes_of(const struct kernel *kernel, const dynamic_array *array,
                         const uint8_t *block)
{
    formula_value rows = 0;
    if (!formula_evaluate(extent_of(kernel, array), block, &rows) || rows <= 0)
        return 0;
    const formula_value bytes = rows < HUGE_BYTES ? rows * array->row_bytes : HUGE_BYTES;
    return bytes < HUGE_BYTES ? (uint64_t)bytes : HUGE_BYTES;
}

/* ---- Refusals ---- */

static void add_bytes(text *to, uint64_t bytes)
{
    text_add(to, "%s%" PRIu64 " bytes", bytes < HUGE_BYTES ? "" : "over ",
             bytes < HUGE_BYTES ? bytes : HUGE_BYTES - 1);
}

static void add_array(text *to, const dynamic_array *array)
{
    text_add(to, "\n  %.*s: %.*s[%.*s] ", SPAN_ARGS(array->place), SPAN_ARGS(array->name),
             SPAN_ARGS(array->extent));
}

static void add_arguments(text *to, const formula *extent, const uint8_t *block)
{
    text arguments = {0};
    formula_add_arguments(&arguments, extent, block);
    if (arguments.length > 0)
        text_add(to, ", with%s", arguments.data + 1);
    text_release(&arguments);
}

static tenon_status refuse(tenon_status status, const struct kernel *kernel, text *cause)
{
    tenon_error_set("kernel \"%s\" of \"%s\" %s", kernel->signature->name,
                    kernel->module->info.name, text_string(cause));
    text_release(cause);
    return status;
}

__attribute__((cold)) static tenon_status
refuse_extent(const struct kernel *kernel, const dynamic_array *array, const uint8_t *block)
{
    text cause = {0};
    formula_value rows = 0;
    text_add(&cause, "refuses its arguments: the extent of a TN_SHARED array must be at least 1");
    add_array(&cause, array);
    if (formula_evaluate(extent_of(kernel, array), block, &rows) && rows >= INT64_MIN)
        text_add(&cause, "has the extent %" PRId64, (int64_t)rows);
    else
        text_add(&cause, "divides by zero, or holds a number that is out of range");
    add_arguments(&cause, extent_of(kernel, array), block);
    return refuse(TENON_ERROR_SIGNATURE, kernel, &cause);
}

__attribute__((cold)) static tenon_status refuse_total(const struct kernel *kernel,
                                                       const uint8_t *block, uint64_t total)
{
    text cause = {0};
    text_add(&cause, "needs ");
    add_bytes(&cause, total);
    text_add(&cause, " of shared memory, and %s gives a group %" PRIu64,
             physical_id(kernel->physical), kernel->shared_limit_bytes);
    for (uint32_t i = 0; i < kernel->signature->shared_count; ++i) {
        const dynamic_array *array = &kernel->dynamic_arrays[i];
        add_array(&cause, array);
        text_add(&cause, "takes ");
        add_bytes(&cause, bytes_of(kernel, array, block));
        add_arguments(&cause, extent_of(kernel, array), block);
    }
    if (kernel->static_shared_bytes > 0)
        text_add(&cause, "\n  the rest of the kernel takes %" PRIu64 " bytes",
                 kernel->static_shared_bytes);
    return refuse(TENON_ERROR_UNSUPPORTED, kernel, &cause);
}

/* ---- A launch ---- */

tenon_status shared_bind(const struct kernel *kernel, uint8_t *block, uint64_t *bytes)
{
    const signature *declared = kernel->signature;
    const parameter *hidden =
        declared->parameters + declared->parameter_count - declared->shared_count;
    uint64_t total = 0;
    for (uint32_t i = 0; i < declared->shared_count; ++i) {
        const uint64_t each = bytes_of(kernel, &kernel->dynamic_arrays[i], block);
        if (each == 0)
            return refuse_extent(kernel, &kernel->dynamic_arrays[i], block);
        memcpy(block + hidden[i].layout.offset_bytes, &(uint32_t){(uint32_t)each},
               sizeof(uint32_t));
        total += shared_round_up(each);
    }
    if (total + kernel->static_shared_bytes > kernel->shared_limit_bytes)
        return refuse_total(kernel, block, total + kernel->static_shared_bytes);
    *bytes = total;
    return TENON_OK;
}

tenon_status shared_check_constant(const struct kernel *kernel)
{
    for (uint32_t i = 0; i < kernel->signature->shared_count; ++i) {
        sum flat;
        if (!formula_flatten(extent_of(kernel, &kernel->dynamic_arrays[i]), &flat) ||
            flat.count > 0)
            return TENON_OK;
    }
    uint8_t block[SIGNATURE_MAX_BLOCK_BYTES];
    uint64_t bytes = 0;
    return shared_bind(kernel, block, &bytes);
}
