/* Global reductions: vec works out each rank's part, and the parts are joined on the host. */
#include "agree.h"
#include "dots.h"

#include <fenv.h>
#include <stdio.h>
#include <string.h>

enum {
    MODULI_AT_ONCE = 1 << 22
};

typedef struct request {
    const char *caller;
    int operation; /* a reduction, or negative for a kind of norm that does not exist */
    tenon_buffer x, y;
    tenon_arg result, index;
    /* For many dots, whose common vector is both x and y. */
    size_t count;
    const tenon_buffer *xs;
} request;

/* Room for one element of any floating type. */
typedef union number {
    float singles[2];
    double doubles[2];
} number;

static bool is_many(const request *asked)
{
    return asked->operation >= REDUCE_DOTS;
}

static tenon_type result_type(const request *asked)
{
    const tenon_type type = asked->x.type;
    return asked->operation <= REDUCE_DOTU ? type : is_single(type) ? TENON_F32 : TENON_F64;
}

static tenon_status check_result(tenon_stream *stream, tenon_arg place, const char *name,
                                 tenon_type type, size_t count)
{
    if (place.kind == TENON_ARG_RESULT && place.type == type && (place.value.result || count == 0))
        return TENON_OK;
    if (place.kind == TENON_ARG_BUFFER && place.value.buffer.type == type &&
        (size_t)place.value.buffer.count == count) {
        /* An empty fill checks the buffer. A stale or foreign one is thus found before the
         * collective, which tells the other ranks. */
        tenon_buffer none;
        TRY(tenon_buffer_slice(place.value.buffer, 0, 0, &none));
        return tenon_fill(stream, none, TENON_ARG(0));
    }
    return REFUSE("\"%s\" must be a host pointer to %s, or a buffer of %zu", name,
                  tenon_type_name(type), count);
}

static tenon_status check(tenon_stream *stream, const request *asked)
{
    if (asked->operation < 0)
        return REFUSE("the kind is not TENON_NORM_1, TENON_NORM_2 or TENON_NORM_INFINITY");
    if (asked->x.type < TENON_F32 || asked->x.type > TENON_C128)
        return REFUSE(
            "\"%s\" is no buffer of a floating type; a rank that owns nothing gives one of "
            "0 elements",
            is_many(asked) ? "y" : "x");
    if (is_many(asked))
        return check_result(stream, asked->result, "results", asked->x.type, asked->count);
    TRY(check_result(stream, asked->result, "result", result_type(asked), 1));
    return asked->operation >= REDUCE_MIN
               ? check_result(stream, asked->index, "index", TENON_I64, 1)
               : TENON_OK;
}

static tenon_status bin_moduli_through(tenon_stream *stream, tenon_buffer x, tenon_buffer scratch,
                                       tenon_vec_accumulator *bins)
{
    for (int64_t first = 0; first < x.count; first += scratch.count) {
        const int64_t count = x.count - first < scratch.count ? x.count - first : scratch.count;
        tenon_buffer part, moduli;
        TRY(tenon_buffer_slice(x, first, count, &part));
        TRY(tenon_buffer_slice(scratch, 0, count, &moduli));
        TRY(tenon_vec_abs(stream, moduli, part));
        TRY(tenon_buffer_view(moduli, is_single(x.type) ? TENON_F32 : TENON_F64, &moduli));
        TRY(tenon_vec_accumulate_sum(stream, moduli, bins));
    }
    return TENON_OK;
}

static tenon_status bin_moduli(tenon_stream *stream, tenon_buffer x, tenon_vec_accumulator *bins)
{
    tenon_buffer scratch;
    TRY(tenon_alloc(stream, "moduli", x.type, x.count < MODULI_AT_ONCE ? x.count : MODULI_AT_ONCE,
                    &scratch));
    tenon_failure first = tenon_failure_begin(bin_moduli_through(stream, x, scratch, bins));
    tenon_failure_keep(&first, tenon_free(stream, scratch));
    return tenon_failure_end(&first);
}

static tenon_status bin_part(tenon_stream *stream, const request *asked,
                             tenon_vec_accumulator *bins)
{
    switch (asked->operation) {
    case REDUCE_SUM:
        return tenon_vec_accumulate_sum(stream, asked->x, bins);
    case REDUCE_DOT:
        return tenon_vec_accumulate_dot(stream, asked->x, asked->y, bins);
    case REDUCE_DOTU:
        return tenon_vec_accumulate_dotu(stream, asked->x, asked->y, bins);
    case REDUCE_NORM_1:
        return bin_moduli(stream, asked->x, bins);
    default:
        return tenon_vec_accumulate_norm(stream, asked->x, bins);
    }
}

static tenon_status reduce_part(tenon_stream *stream, const request *asked, tenon_arg result,
                                int64_t *index)
{
    switch (asked->operation) {
    case REDUCE_SUM:
        return tenon_vec_sum(stream, asked->x, result);
    case REDUCE_DOT:
        return tenon_vec_dot(stream, asked->x, asked->y, result);
    case REDUCE_DOTU:
        return tenon_vec_dotu(stream, asked->x, asked->y, result);
    case REDUCE_MIN:
        return tenon_vec_min(stream, asked->x, result, TENON_ARG(index));
    case REDUCE_MAX:
        return tenon_vec_max(stream, asked->x, result, TENON_ARG(index));
    default:
        return tenon_vec_norm(stream, asked->x,
                              (tenon_norm)(asked->operation - REDUCE_NORM_1 + TENON_NORM_1),
                              result);
    }
}

static void widen(const number *value, tenon_type type, double parts[2])
{
    for (int part = 0; part < 2; ++part)
        parts[part] = is_single(type) ? value->singles[part] : value->doubles[part];
}

static tenon_status compute_partial(const comm_context *comm, tenon_stream *stream,
                                    const request *asked, partial *mine, dots *many)
{
    tenon_vec_mode mode = TENON_VEC_FAST;
    TRY(comm_context_check_stream(comm, stream, asked->caller));
    TRY(check(stream, asked));
    TRY(tenon_vec_get_mode(tenon_stream_device(stream), &mode));
    const bool is_reproducible = mode == TENON_VEC_REPRODUCIBLE;
    const bool can_bin = asked->operation <= REDUCE_NORM_2 || is_many(asked);
    mine->asked = (reduction_call){asked->operation, asked->x.type, is_reproducible && can_bin,
                                   is_reproducible, is_many(asked) ? asked->count : 1};
    if (is_many(asked))
        return dots_compute(many, stream, asked->xs, asked->y, mine);
    if (mine->asked.is_binned)
        return bin_part(stream, asked, mine->bins);
    number value = {.doubles = {0, 0}};
    const tenon_type type = result_type(asked);
    TRY(reduce_part(stream, asked, tenon_arg_result(type, &value), &mine->index));
    widen(&value, type, mine->parts);
    mine->count = asked->x.count;
    return TENON_OK;
}

static tenon_status store_result(tenon_stream *stream, const request *asked, const partial *whole)
{
    const tenon_type type = result_type(asked);
    number value = {.doubles = {0, 0}};
    if (whole->asked.is_binned)
        TRY(tenon_vec_accumulator_round(whole->bins, tenon_arg_result(type, &value)));
    else if (is_single(type))
        value = (number){.singles = {(float)whole->parts[0], (float)whole->parts[1]}};
    else
        value = (number){.doubles = {whole->parts[0], whole->parts[1]}};

    double parts[2];
    widen(&value, type, parts);
    if (asked->result.kind == TENON_ARG_RESULT)
        memcpy(asked->result.value.result, &value, tenon_type_size(type));
    else
        TRY(tenon_fill(stream, asked->result.value.buffer,
                       tenon_arg_floating(type, parts[0], parts[1])));
    if (asked->index.kind == TENON_ARG_RESULT)
        memcpy(asked->index.value.result, &whole->index, sizeof whole->index);
    else if (asked->index.kind == TENON_ARG_BUFFER)
        TRY(tenon_fill(stream, asked->index.value.buffer, TENON_ARG(whole->index)));
    return TENON_OK;
}

static tenon_status explain_difference(const comm_context *comm, reduction_call mine)
{
    static const char *const names[] = {"sum",           "dot", "dotu", "1-norm", "2-norm",
                                        "infinity norm", "min", "max",  "dot",    "dotu"};
    char text[128], each[48] = "";
    if (mine.operation >= REDUCE_DOTS)
        (void)snprintf(each, sizeof each, " for each of %" PRIu64 " vectors", mine.results);
    (void)snprintf(text, sizeof text, "a %s %s%s of %s",
                   mine.is_reproducible ? "reproducible" : "fast", names[mine.operation], each,
                   tenon_type_name(mine.type));
    return agree_on_text(comm, text, TENON_ERROR_INVALID_ARGUMENT, "the reduction",
                         "every rank must make the same call, in the same mode");
}

static tenon_status compare_vec_builds(comm_context *comm)
{
    tenon_module *vec = NULL;
    TRY(agree(comm->communicator, tenon_module_require(comm->info.device, "vec", &vec)));
    TRY(agree_on_build(comm, tenon_module_describe(vec)));
    comm->has_compared_vec = true;
    return TENON_OK;
}

static tenon_status reduce(tenon_stream *stream, tenon_mpi *mpi, const request *asked, dots *many)
{
    comm_context *comm = NULL;
    TRY(comm_context_find(mpi, &comm));
    HOLD_CUDA_CONTEXT(comm);
    if (!comm->has_compared_vec)
        TRY(compare_vec_builds(comm));
    partial joined = {0};
    const tenon_status status = compute_partial(comm, stream, asked, &joined, many);
    const reduction_call mine = joined.asked;
    joined.failed_rank = status == TENON_OK ? NO_RANK : comm->info.rank;
    const int64_t begun = tenon_trace_begin();
    TRY(partial_join(comm, &joined, 1));
    tenon_trace_end(begun, "mpi", asked->caller);
    if (joined.failed_rank != NO_RANK)
        return agree_on_failure(comm->communicator, joined.failed_rank, status);
    if (joined.differs)
        return explain_difference(comm, mine);
    return is_many(asked) ? dots_finish(many, comm, stream, &joined, asked->result)
                          : store_result(stream, asked, &joined);
}

/* The parts are joined in the default floating-point modes, in which the kernels made them. The
 * application's could trap, or give ranks different results. */
static tenon_status run(tenon_stream *stream, tenon_mpi *mpi, request asked)
{
    fenv_t callers;
    dots many = {0};
    (void)fegetenv(&callers);
    (void)fesetenv(FE_DFL_ENV);
    const tenon_status status = status_in(asked.caller, reduce(stream, mpi, &asked, &many));
    dots_free(&many);
    (void)fesetenv(&callers);
    return status == TENON_OK ? status : tenon_graph_spoil(stream, status);
}

tenon_status tenon_mpi_sum(tenon_stream *stream, tenon_mpi *mpi, tenon_buffer x, tenon_arg result)
{
    return run(stream, mpi, (request){__func__, REDUCE_SUM, .x = x, .result = result});
}

tenon_status tenon_mpi_dot(tenon_stream *stream, tenon_mpi *mpi, tenon_buffer x, tenon_buffer y,
                           tenon_arg result)
{
    return run(stream, mpi, (request){__func__, REDUCE_DOT, .x = x, .y = y, .result = result});
}

tenon_status tenon_mpi_dotu(tenon_stream *stream, tenon_mpi *mpi, tenon_buffer x, tenon_buffer y,
                            tenon_arg result)
{
    return run(stream, mpi, (request){__func__, REDUCE_DOTU, .x = x, .y = y, .result = result});
}

tenon_status tenon_mpi_norm(tenon_stream *stream, tenon_mpi *mpi, tenon_buffer x, tenon_norm kind,
                            tenon_arg result)
{
    const bool exists = kind >= TENON_NORM_1 && kind <= TENON_NORM_INFINITY;
    const int operation = exists ? REDUCE_NORM_1 + (int)kind - TENON_NORM_1 : -1;
    return run(stream, mpi, (request){__func__, operation, .x = x, .result = result});
}

tenon_status tenon_mpi_min(tenon_stream *stream, tenon_mpi *mpi, tenon_buffer x, tenon_arg result,
                           tenon_arg index)
{
    return run(stream, mpi,
               (request){__func__, REDUCE_MIN, .x = x, .result = result, .index = index});
}

tenon_status tenon_mpi_max(tenon_stream *stream, tenon_mpi *mpi, tenon_buffer x, tenon_arg result,
                           tenon_arg index)
{
    return run(stream, mpi,
               (request){__func__, REDUCE_MAX, .x = x, .result = result, .index = index});
}

tenon_status tenon_mpi_dots(tenon_stream *stream, tenon_mpi *mpi, size_t count,
                            const tenon_buffer *xs, tenon_buffer y, tenon_arg results)
{
    return run(stream, mpi,
               (request){__func__, REDUCE_DOTS, y, y, results, .count = count, .xs = xs});
}

tenon_status tenon_mpi_dotus(tenon_stream *stream, tenon_mpi *mpi, size_t count,
                             const tenon_buffer *xs, tenon_buffer y, tenon_arg results)
{
    return run(stream, mpi,
               (request){__func__, REDUCE_DOTUS, y, y, results, .count = count, .xs = xs});
}
