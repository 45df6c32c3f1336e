#include "plan.h"

#include "../vec/checks.h"

/* A plan's layout_ holds the tiling of the matrix, and then that of its transpose. */
_Static_assert(2 * sizeof(tiling) <= sizeof((tenon_sparse_plan *)NULL)->layout_,
               "a plan has room for two tilings");

/* It waits for the upload, so that any stream may use the plan. */
static tenon_status upload_image(tenon_stream *stream, const void *image, int64_t bytes,
                                 tenon_buffer *memory)
{
    TRY(tenon_alloc(stream, "sparse plan", TENON_U8, bytes, memory));
    tenon_status status = tenon_upload(stream, *memory, image, (size_t)bytes);
    if (status == TENON_OK)
        status = tenon_sync(stream);
    return status == TENON_OK ? status
                              : release_after(&(vec_call){.stream = stream}, *memory, status);
}

static tenon_status store(tenon_stream *stream, const pattern *sources, size_t count,
                          tenon_sparse_plan *plan)
{
    tiling tilings[2];
    int64_t bytes = 0;
    void *image = NULL;
    for (size_t i = 0; i < count; ++i)
        tilings[i] = tiling_measure(&sources[i], &bytes);
    TRY(host_allocate("the plan", (uint64_t)bytes, 1, &image));
    for (size_t i = 0; i < count; ++i)
        tiling_write(&tilings[i], &sources[i], image);
    memcpy(plan->layout_, tilings, count * sizeof *tilings);
    const tenon_status status = upload_image(stream, image, bytes, &plan->memory);
    free(image);
    return status;
}

tenon_status plan_make(tenon_stream *stream, int64_t rows, int64_t columns, tenon_buffer offsets,
                       tenon_buffer indices, uint32_t flags, tenon_sparse_plan *plan)
{
    if (!plan)
        return REFUSE("operand plan is a null pointer");
    if (flags & ~(uint32_t)TENON_SPARSE_WITH_TRANSPOSE)
        return REFUSE("operand flags is %#x, not 0 or TENON_SPARSE_WITH_TRANSPOSE", flags);
    const bool has_transpose = flags & TENON_SPARSE_WITH_TRANSPOSE;
    tenon_sparse_plan made = {rows, columns, indices.count, .flags = flags};
    pattern sources[2] = {{0}};
    tenon_status status = pattern_fetch(&sources[0], stream, rows, columns, offsets, indices);
    if (status == TENON_OK && has_transpose)
        status = pattern_transpose(&sources[0], &sources[1]);
    if (status == TENON_OK)
        status = store(stream, sources, has_transpose ? 2 : 1, &made);
    pattern_free(&sources[0]);
    pattern_free(&sources[1]);
    if (status == TENON_OK)
        *plan = made;
    return status;
}

tenon_status plan_tiling(const tenon_sparse_plan *plan, bool is_transposed, tiling *found)
{
    if (!plan || !plan->memory.allocation)
        return REFUSE("operand plan is null");
    TRY(check_live((named_buffer){"plan", &plan->memory}));
    if (is_transposed && !(plan->flags & TENON_SPARSE_WITH_TRANSPOSE))
        return REFUSE("the form is transposed, and operand plan does not hold the transpose\n"
                      "make the plan with TENON_SPARSE_WITH_TRANSPOSE");
    memcpy(found, (const char *)plan->layout_ + (is_transposed ? sizeof *found : 0), sizeof *found);
    return TENON_OK;
}
