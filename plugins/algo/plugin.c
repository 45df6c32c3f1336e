/* The table that the plugin exports. */
#include "operations.h"

/* The body of a slot. `work` uses `call`, and its failure is reported under the function's name. */
#define RUN(function, work)                 \
    algo_call call;                         \
    TRY(call_begin(&call, module, stream)); \
    return call_end(&call, function, work)

static tenon_status refuse_newer(tenon_stream *stream, const char *what, uint32_t number)
{
    return tenon_graph_spoil(
        stream, TENON_FAIL(TENON_ERROR_VERSION,
                           "version %d.%d of the algo plugin has no %s %u\n"
                           "install the plugin that goes with the caller's algo.h",
                           TENON_ALGO_MAJOR, TENON_ALGO_MINOR, what, (unsigned)number));
}

static tenon_status scan(tenon_module *module, tenon_stream *stream, tenon_buffer out,
                         tenon_buffer in, uint32_t fold, uint32_t is_exclusive)
{
    static const char *const names[2][3] = {{"inclusive_sum", "inclusive_min", "inclusive_max"},
                                            {"exclusive_sum", "exclusive_min", "exclusive_max"}};
    if (fold > TENON_ALGO_MAX)
        return refuse_newer(stream, "fold", fold);
    RUN(names[is_exclusive != 0][fold], algo_scan(&call, out, in, fold, is_exclusive));
}

static tenon_status sort(tenon_module *module, tenon_stream *stream, tenon_buffer keys,
                         const tenon_buffer *values, tenon_algo_order order)
{
    RUN(values ? "sort_pairs" : "sort", algo_sort(&call, keys, values, order));
}

static tenon_status compact(tenon_module *module, tenon_stream *stream, tenon_buffer out,
                            tenon_buffer count, tenon_buffer in, tenon_buffer flags)
{
    RUN("compact", algo_compact(&call, out, count, in, flags));
}

static tenon_status segments(tenon_module *module, tenon_stream *stream, tenon_buffer out,
                             tenon_buffer in, tenon_buffer offsets, uint32_t fold)
{
    static const char *const names[] = {"segment_sum", "segment_min", "segment_max"};
    if (fold > TENON_ALGO_MAX)
        return refuse_newer(stream, "fold", fold);
    RUN(names[fold], algo_segments(&call, out, in, offsets, fold));
}

static tenon_status histogram(tenon_module *module, tenon_stream *stream, tenon_buffer counts,
                              tenon_buffer in, tenon_arg low, tenon_arg high)
{
    RUN("histogram", algo_histogram(&call, counts, in, low, high));
}

static tenon_status lower_bound(tenon_module *module, tenon_stream *stream, tenon_buffer out,
                                tenon_buffer sorted, tenon_buffer values)
{
    RUN("lower_bound", algo_lower_bound(&call, out, sorted, values));
}

static tenon_status fill(tenon_module *module, tenon_stream *stream, tenon_buffer out,
                         uint64_t seed, uint64_t sequence, uint32_t distribution)
{
    if (distribution > TENON_ALGO_NORMAL)
        return refuse_newer(stream, "distribution", distribution);
    const bool is_normal = distribution == TENON_ALGO_NORMAL;
    RUN(is_normal ? "fill_normal" : "fill_uniform",
        algo_fill(&call, out, seed, sequence, is_normal));
}

static tenon_status set_mode(tenon_module *module, uint32_t mode)
{
    if (mode > TENON_ALGO_PORTABLE)
        return REFUSE(
            "tenon_algo_set_mode: the mode is %u, not TENON_ALGO_FAST or TENON_ALGO_PORTABLE",
            (unsigned)mode);
    algo_call call;
    TRY(call_begin(&call, module, NULL));
    call.state->mode = mode;
    return TENON_OK;
}

static const tenon_algo_table table = {
    TENON_TABLE(tenon_algo_table, TENON_ALGO_MAJOR, TENON_ALGO_MINOR),
    scan,
    sort,
    compact,
    segments,
    histogram,
    lower_bound,
    fill,
    set_mode};
TENON_EXPORT_TABLE(table);
