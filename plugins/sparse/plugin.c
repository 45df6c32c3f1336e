/* The table that the plugin exports. */
#include "operations.h"
#include "plan.h"

/* Puts the function's name before a failure's message, and spoils any recording. */
static tenon_status outcome(tenon_stream *stream, const char *name, tenon_status status)
{
    if (status != TENON_OK)
        tenon_error_set("tenon_sparse_%s: %s", name, tenon_last_error());
    return status == TENON_OK ? status : tenon_graph_spoil(stream, status);
}

static tenon_status plan_create(tenon_stream *stream, int64_t rows, int64_t columns,
                                tenon_buffer offsets, tenon_buffer indices, uint32_t flags,
                                tenon_sparse_plan *plan)
{
    TRY(tenon_graph_refuse(stream, "tenon_sparse_plan_create"));
    return outcome(stream, __func__,
                   plan_make(stream, rows, columns, offsets, indices, flags, plan));
}

static tenon_status multiply(tenon_module *module, tenon_stream *stream,
                             const tenon_sparse_plan *plan, tenon_sparse_form form, tenon_buffer y,
                             tenon_arg alpha, tenon_buffer values, tenon_buffer x, tenon_arg beta)
{
    return outcome(stream, __func__,
                   run_product(module, stream, plan, form, y, &alpha, values, x, &beta));
}

static tenon_status diagonal(tenon_module *module, tenon_stream *stream,
                             const tenon_sparse_plan *plan, tenon_buffer y, tenon_buffer values)
{
    return outcome(stream, __func__, run_diagonal(module, stream, plan, y, values));
}

static const tenon_sparse_table table = {
    TENON_TABLE(tenon_sparse_table, TENON_SPARSE_MAJOR, TENON_SPARSE_MINOR), plan_create, multiply,
    diagonal};
TENON_EXPORT_TABLE(table);
