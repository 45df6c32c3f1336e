#include "call.h"

#include <tenon/failure.h>

#include <stdio.h>

tenon_status call_begin(algo_call *call, tenon_module *module, tenon_stream *stream)
{
    void *state = NULL;
    const tenon_status status = tenon_module_state(module, sizeof(algo_state), &state);
    call->module = module;
    call->stream = stream;
    call->state = state;
    call->temporary_count = 0;
    return status;
}

tenon_status call_end(algo_call *call, const char *function, tenon_status status)
{
    tenon_failure first = tenon_failure_begin(status);
    while (call->temporary_count > 0)
        tenon_failure_keep(&first,
                           tenon_free(call->stream, call->temporaries[--call->temporary_count]));
    status = tenon_failure_end(&first);
    if (status == TENON_OK)
        return status;
    tenon_error_set("tenon_algo_%s: %s", function, tenon_last_error());
    return tenon_graph_spoil(call->stream, status);
}

tenon_status call_borrow(algo_call *call, const char *label, tenon_type type, int64_t count,
                         tenon_buffer *buffer)
{
    if (call->temporary_count == sizeof call->temporaries / sizeof *call->temporaries)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "\"%s\" is one temporary too many", label);
    TRY(tenon_alloc(call->stream, label, type, count, buffer));
    call->temporaries[call->temporary_count++] = *buffer;
    return TENON_OK;
}

tenon_status call_find(const algo_call *call, algo_kernel which, algo_suffix suffix,
                       tenon_kernel **kernel)
{
    static const char *const names[KERNEL_COUNT] = {
        [KERNEL_CLEAR] = "clear",
        [KERNEL_TOTAL] = "total",
        [KERNEL_SCAN] = "scan",
        [KERNEL_SCAN_ONCE] = "scan_once",
        [KERNEL_SURVEY_SEGMENTS] = "survey_segments",
        [KERNEL_SEGMENTS] = "segments",
        [KERNEL_COUNT_DIGITS] = "count_digits",
        [KERNEL_SCATTER] = "scatter",
        [KERNEL_SCATTER_PLAIN] = "scatter_plain",
        [KERNEL_SWEEP] = "sweep",
        [KERNEL_SORT_ALONE] = "sort_alone",
        [KERNEL_SET_ASIDE] = "set_aside",
        [KERNEL_PUT_IN_PLACE] = "put_in_place",
        [KERNEL_SORT_WHOLE] = "sort_whole",
        [KERNEL_CHOOSE_SPLITTERS] = "choose_splitters",
        [KERNEL_DEAL] = "deal",
        [KERNEL_SORT_BUCKETS] = "sort_buckets",
        [KERNEL_COUNT_FLAGS] = "count_flags",
        [KERNEL_COMPACT] = "compact",
        [KERNEL_HISTOGRAM] = "histogram",
        [KERNEL_LOWER_BOUND] = "lower_bound",
        [KERNEL_FILL] = "fill",
    };
    static const char *const suffixes[SUFFIX_COUNT] = {
        "",         "_u32",     "_u64",     "_f32",     "_f64",     "_sum_u32",
        "_sum_u64", "_sum_f32", "_sum_f64", "_max_u32", "_max_u64", "_u32_u32",
        "_u64_u32", "_u32_u64", "_u64_u64", "_few_u32"};
    if ((*kernel = call->state->kernels[which][suffix]))
        return TENON_OK;
    char name[40];
    (void)snprintf(name, sizeof name, "%s%s", names[which], suffixes[suffix]);
    TRY(tenon_kernel_get(call->module, name, kernel));
    call->state->kernels[which][suffix] = *kernel; /* threads that race store the same handle */
    return TENON_OK;
}
