/* A problem's data, Tenon's launch on them, and the check of its output. */
#include "everyday/everyday.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    GROUP_ITEMS = 256
};

static void store(tenon_type type, void *array, int64_t index, double value)
{
    if (type == TENON_F64)
        ((double *)array)[index] = value;
    else if (type == TENON_F32)
        ((float *)array)[index] = (float)value;
    else
        ((int32_t *)array)[index] = (int32_t)value;
}

static tenon_buffer make_input(const everyday_problem *problem, int which)
{
    const everyday_input *input = &problem->kernel->inputs[which];
    const tenon_type type = input->indices ? TENON_I32 : problem->type;
    const tenon_buffer buffer =
        bench_zeros(problem->on, "input", type, input->per_point * problem->points);
    const double middle = (input->high + input->low) / 2, reach = (input->high - input->low) / 2;
    void *host = bench_allocate(bench_bytes(bench_chunk(buffer, 0)));
    for (int64_t first = 0; first < buffer.count; first += BENCH_CHUNK) {
        const tenon_buffer part = bench_chunk(buffer, first);
        for (int64_t i = 0; (input->value || first == 0) && i < part.count; ++i)
            store(type, host, i,
                  input->value ? input->value(problem->points, first + i)
                               : middle + reach * bench_random((uint64_t)which, i));
        BENCH_OK(tenon_upload(problem->on->stream, part, host, bench_bytes(part)));
    }
    free(host);
    return buffer;
}

static tenon_buffer make_output(const everyday_problem *problem, const char *label)
{
    const int64_t count = problem->kernel->outputs_per_point * problem->points;
    if (problem->kernel->form == BINNED)
        return bench_zeros(problem->on, label, TENON_U32, BINS);
    return bench_zeros(problem->on, label, problem->type, count > 0 ? count : 1);
}

/* The blocks of `edge` points a side that cover a box less its border. */
static int64_t count_blocks(const int64_t *extents, int border, int64_t edge)
{
    int64_t count = 1;
    for (int axis = 0; axis < 3 && extents[axis]; ++axis)
        count *= (extents[axis] - 2 * border + edge - 1) / edge;
    return count;
}

int64_t everyday_points(const everyday_kernel *kernel, everyday_scale scale)
{
    return count_blocks(kernel->extents[scale], 0, 1);
}

static tenon_range range_of(const everyday_kernel *kernel, const int64_t *extents)
{
    if (kernel->form == TILED || kernel->form == BINNED)
        return tenon_groups(count_blocks(extents, 0, kernel->form == TILED ? TILE : BATCH),
                            GROUP_ITEMS);
    return tenon_items(count_blocks(extents, kernel->border, 1));
}

everyday_problem everyday_begin(const bench *on, const everyday_kernel *kernel,
                                everyday_scale scale, tenon_type type)
{
    const int64_t *extents = kernel->extents[scale];
    char name[64];
    snprintf(name, sizeof name, "%s_%s", kernel->name, everyday_type_name(type));
    everyday_problem self = {.on = on,
                             .kernel = kernel,
                             .type = type,
                             .points = everyday_points(kernel, scale),
                             .entry = bench_kernel(on, name),
                             .range = range_of(kernel, extents)};
    for (int axis = 0; axis < 3 && extents[axis]; ++axis) {
        self.extents[axis] = extents[axis];
        self.args[self.arg_count++] = TENON_ARG(extents[axis]);
    }
    if (kernel->scalar != 0)
        self.args[self.arg_count++] =
            type == TENON_F32 ? TENON_ARG((float)kernel->scalar) : TENON_ARG(kernel->scalar);
    for (int i = 0; i < MOST_INPUTS && kernel->inputs[i].per_point; ++i) {
        self.inputs[self.input_count++] = make_input(&self, i);
        self.args[self.arg_count++] = TENON_ARG(self.inputs[i]);
        self.bytes += (double)bench_bytes(self.inputs[i]);
    }
    self.output = make_output(&self, "output");
    self.expected = make_output(&self, "expected");
    self.args[self.arg_count++] = TENON_ARG(self.output);
    self.bytes += (double)bench_bytes(self.output);
    self.bytes *= (double)count_blocks(extents, kernel->border, 1) / (double)self.points;
    return self;
}

void everyday_end(everyday_problem *problem)
{
    for (int i = 0; i < problem->input_count; ++i)
        BENCH_OK(tenon_free(problem->on->stream, problem->inputs[i]));
    BENCH_OK(tenon_free(problem->on->stream, problem->output));
    BENCH_OK(tenon_free(problem->on->stream, problem->expected));
}

void everyday_launch(const everyday_problem *problem, int64_t repeats)
{
    tenon_stream *stream = problem->on->stream;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_launch(stream, problem->entry, problem->range, problem->args,
                              problem->arg_count));
    BENCH_OK(tenon_sync(stream));
}

/* By how much two right answers may differ. Forces and prices are differences of terms up to a
 * hundred times their size, and a sum rounds once for each term. */
static double tolerance(const everyday_problem *problem)
{
    const double epsilon = problem->type == TENON_F32 ? FLT_EPSILON : DBL_EPSILON;
    switch (problem->kernel->form) {
    case STREAMING:
        return 2 * epsilon;
    case POINTWISE:
        return 2048 * epsilon;
    case SUMMED:
        return (double)problem->points * epsilon;
    default:
        return 0;
    }
}

void everyday_verify(const everyday_problem *problem, const char *row)
{
    BENCH_OK(tenon_fill(problem->on->stream, problem->output, TENON_ARG(0)));
    everyday_launch(problem, 1);
    bench_compare(problem->on, row, problem->output, problem->expected, tolerance(problem));
}
