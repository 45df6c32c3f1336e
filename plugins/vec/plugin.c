/* The table that the plugin exports. */
#include "many.h"
#include "operation.h"

static tenon_status begin(tenon_module *module, tenon_stream *stream, vec_call *call)
{
    void *state = NULL;
    const tenon_status status = tenon_module_state(module, sizeof(vec_state), &state);
    *call = (vec_call){.module = module, .stream = stream, .state = state};
    return status;
}

static tenon_status end(tenon_stream *stream, const char *name, tenon_status status)
{
    if (status == TENON_OK)
        return TENON_OK;
    return tenon_graph_spoil(stream,
                             TENON_FAIL(status, "tenon_vec_%s: %s", name, tenon_last_error()));
}

static tenon_status run(tenon_module *module, tenon_stream *stream, uint32_t number,
                        const tenon_arg *operands, size_t operand_count)
{
    const vec_operation *operation = operation_find(number);
    if (!operation)
        return TENON_FAIL(TENON_ERROR_VERSION,
                          "version %d.%d of the vec plugin has no operation %u\n"
                          "install the plugin that goes with the caller's vec.h",
                          TENON_VEC_MAJOR, TENON_VEC_MINOR, (unsigned)number);
    vec_call call;
    TRY(begin(module, stream, &call));
    return end(stream, operation->name, operation_run(&call, operation, operands, operand_count));
}

static tenon_status dots(tenon_module *module, tenon_stream *stream, size_t count,
                         const tenon_buffer *xs, tenon_buffer y, tenon_arg results)
{
    vec_call call;
    TRY(begin(module, stream, &call));
    return end(stream, __func__, many_dots(&call, VEC_CONJUGATED, count, xs, y, results));
}

static tenon_status dotus(tenon_module *module, tenon_stream *stream, size_t count,
                          const tenon_buffer *xs, tenon_buffer y, tenon_arg results)
{
    vec_call call;
    TRY(begin(module, stream, &call));
    return end(stream, __func__, many_dots(&call, VEC_PRODUCTS, count, xs, y, results));
}

static tenon_status axpys(tenon_module *module, tenon_stream *stream, tenon_buffer y, size_t count,
                          const tenon_arg *alphas, const tenon_buffer *xs)
{
    vec_call call;
    TRY(begin(module, stream, &call));
    return end(stream, __func__, many_axpys(&call, y, count, alphas, xs));
}

static tenon_status set_mode(tenon_module *module, uint32_t mode)
{
    if (mode != TENON_VEC_FAST && mode != TENON_VEC_REPRODUCIBLE)
        return REFUSE("tenon_vec_set_mode: the mode is %u, not TENON_VEC_FAST or "
                      "TENON_VEC_REPRODUCIBLE",
                      (unsigned)mode);
    vec_call call;
    TRY(begin(module, NULL, &call));
    call.state->mode = mode;
    return TENON_OK;
}

static tenon_status get_mode(tenon_module *module, uint32_t *mode)
{
    if (!mode)
        return REFUSE("tenon_vec_get_mode: \"mode\" is null");
    vec_call call;
    TRY(begin(module, NULL, &call));
    *mode = call.state->mode;
    return TENON_OK;
}

static const tenon_vec_table table = {
    TENON_TABLE(tenon_vec_table, TENON_VEC_MAJOR, TENON_VEC_MINOR),
    run,
    dots,
    axpys,
    set_mode,
    get_mode,
    dotus};
TENON_EXPORT_TABLE(table);
