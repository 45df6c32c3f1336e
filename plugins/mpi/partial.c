#include "partial.h"

#include "agree.h"

#include <math.h>
#include <string.h>

/* A NaN wins, and in a tie the earlier element does. */
static bool later_wins(reduction operation, const partial *earlier, const partial *later)
{
    const double a = earlier->parts[0], b = later->parts[0];
    if (earlier->index < 0 || later->index < 0)
        return later->index >= 0;
    return !isnan(a) && (isnan(b) || (operation == REDUCE_MIN ? b < a : b > a));
}

static void join_values(partial *into, const partial *later)
{
    const reduction operation = (reduction)into->asked.operation;
    const double a = into->parts[0], b = later->parts[0];
    if (operation == REDUCE_MIN || operation == REDUCE_MAX) {
        if (later_wins(operation, into, later)) {
            into->parts[0] = b;
            into->index = into->count + later->index;
        }
        into->count += later->count;
    } else if (operation == REDUCE_NORM_2) {
        into->parts[0] = isnan(a) || isnan(b) ? NAN : hypot(a, b);
    } else if (operation == REDUCE_NORM_INFINITY) {
        into->parts[0] = isnan(a) || isnan(b) ? NAN : fmax(a, b);
    } else {
        for (int part = 0; part < PARTIAL_PARTS; ++part)
            into->parts[part] += later->parts[part];
    }
}

static void join(partial *into, const partial *later)
{
    if (later->failed_rank < into->failed_rank)
        into->failed_rank = later->failed_rank;
    into->differs |= later->differs || memcmp(&into->asked, &later->asked, sizeof into->asked) != 0;
    if (into->failed_rank != NO_RANK || into->differs)
        return;
    if (!into->asked.is_binned)
        join_values(into, later);
    for (int k = 0; k < PARTIAL_BINS && into->asked.is_binned; ++k)
        (void)tenon_vec_accumulator_merge(&into->bins[k], &later->bins[k]);
}

/* The MPI_Op. It copies each element, since MPI's temporary buffers need not be aligned for a
 * datatype that is made of bytes. */
static void join_arrays(void *earlier, void *later, int *count, MPI_Datatype *type)
{
    (void)type;
    for (size_t at = 0; at < (size_t)*count * sizeof(partial); at += sizeof(partial)) {
        partial left, right;
        memcpy(&left, (char *)earlier + at, sizeof left);
        memcpy(&right, (char *)later + at, sizeof right);
        join(&left, &right);
        memcpy((char *)later + at, &left, sizeof left);
    }
}

tenon_status partial_register(comm_context *comm)
{
    TRY(CALL(MPI_Type_contiguous, (int)sizeof(partial), MPI_BYTE, &comm->partial_type));
    TRY(CALL(MPI_Type_commit, &comm->partial_type));
    /* Not commutative, so that the parts are joined in the order of the ranks. */
    return CALL(MPI_Op_create, join_arrays, 0, &comm->partial_operation);
}

void partial_unregister(comm_context *comm)
{
    if (comm->partial_type != MPI_DATATYPE_NULL)
        (void)MPI_Type_free(&comm->partial_type);
    if (comm->partial_operation != MPI_OP_NULL)
        (void)MPI_Op_free(&comm->partial_operation);
}

tenon_status partial_join(const comm_context *comm, partial *partials, int count)
{
    return CALL(MPI_Allreduce, MPI_IN_PLACE, partials, count, comm->partial_type,
                comm->partial_operation, comm->communicator);
}
