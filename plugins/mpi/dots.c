#include "dots.h"

#include "agree.h"

#include <limits.h>

static size_t count_parts(const reduction_call *asked)
{
    return asked->results * (asked->type >= TENON_C64 ? 2 : 1);
}

static tenon_vec_accumulator *bins_of(const dots *self, size_t result)
{
    return &self->partials[result / PARTIAL_BINS].bins[result % PARTIAL_BINS];
}

static double *part_of(const dots *self, size_t part)
{
    return &self->partials[part / PARTIAL_PARTS].parts[part % PARTIAL_PARTS];
}

static tenon_status allocate(dots *self, const reduction_call *asked)
{
    if (asked->results > INT_MAX)
        return REFUSE("\"count\" is %" PRIu64 ", and may be at most %d", asked->results, INT_MAX);
    const size_t used = asked->is_binned ? asked->results : count_parts(asked);
    const size_t room = asked->is_binned ? PARTIAL_BINS : PARTIAL_PARTS;
    self->partial_count = used > room ? (int)((used + room - 1) / room) : 1;
    self->partials = calloc((size_t)self->partial_count, sizeof *self->partials);
    self->values = calloc(asked->results + 1, tenon_type_size(asked->type));
    if (!self->partials || !self->values)
        return NO_MEMORY("the dots");
    for (int i = 0; i < self->partial_count; ++i)
        self->partials[i] = (partial){.failed_rank = NO_RANK, .asked = *asked};
    return TENON_OK;
}

static tenon_status bin_each(const dots *self, tenon_stream *stream, const reduction_call *asked,
                             const tenon_buffer *xs, tenon_buffer y)
{
    for (size_t k = 0; k < asked->results; ++k) {
        const tenon_status status =
            asked->operation == REDUCE_DOTS
                ? tenon_vec_accumulate_dot(stream, xs[k], y, bins_of(self, k))
                : tenon_vec_accumulate_dotu(stream, xs[k], y, bins_of(self, k));
        if (status != TENON_OK)
            return TENON_FAIL(status, "for xs[%zu], %s", k, tenon_last_error());
    }
    return TENON_OK;
}

static tenon_status sum_each(const dots *self, tenon_stream *stream, const reduction_call *asked,
                             const tenon_buffer *xs, tenon_buffer y)
{
    const tenon_arg values = tenon_arg_result(asked->type, self->values);
    TRY(asked->operation == REDUCE_DOTS ? tenon_vec_dots(stream, asked->results, xs, y, values)
                                        : tenon_vec_dotus(stream, asked->results, xs, y, values));
    for (size_t part = 0; part < count_parts(asked); ++part)
        *part_of(self, part) =
            is_single(asked->type) ? ((float *)self->values)[part] : ((double *)self->values)[part];
    return TENON_OK;
}

tenon_status dots_compute(dots *self, tenon_stream *stream, const tenon_buffer *xs, tenon_buffer y,
                          partial *first)
{
    const reduction_call asked = first->asked;
    if (asked.results > 0 && !xs)
        return REFUSE("\"xs\" is null");
    TRY(allocate(self, &asked));
    TRY(asked.is_binned ? bin_each(self, stream, &asked, xs, y)
                        : sum_each(self, stream, &asked, xs, y));
    *first = self->partials[0];
    return TENON_OK;
}

static tenon_status round_each(const dots *self, const reduction_call *asked)
{
    for (size_t k = 0; k < asked->results; ++k) {
        void *value = (char *)self->values + k * tenon_type_size(asked->type);
        TRY(tenon_vec_accumulator_round(bins_of(self, k), tenon_arg_result(asked->type, value)));
    }
    return TENON_OK;
}

static void narrow_each(const dots *self, const reduction_call *asked)
{
    for (size_t part = 0; part < count_parts(asked); ++part) {
        if (is_single(asked->type))
            ((float *)self->values)[part] = (float)*part_of(self, part);
        else
            ((double *)self->values)[part] = *part_of(self, part);
    }
}

tenon_status dots_finish(dots *self, const comm_context *comm, tenon_stream *stream,
                         const partial *first, tenon_arg results)
{
    const reduction_call *asked = &first->asked;
    const size_t bytes = asked->results * tenon_type_size(asked->type);
    self->partials[0] = *first;
    if (self->partial_count > 1)
        TRY(partial_join(comm, self->partials + 1, self->partial_count - 1));
    if (asked->is_binned)
        TRY(round_each(self, asked));
    else
        narrow_each(self, asked);
    if (results.kind == TENON_ARG_BUFFER)
        return tenon_upload(stream, results.value.buffer, self->values, bytes);
    if (bytes > 0)
        memcpy(results.value.result, self->values, bytes);
    return TENON_OK;
}

void dots_free(dots *self)
{
    free(self->partials);
    free(self->values);
}
