/* Many dots against one vector: spreading a rank's results over partials, and gathering the joined
 * ones. The first partial travels as every reduction's does, and the others in one more message. */
#ifndef MPI_DOTS_H
#define MPI_DOTS_H

#include "partial.h"

/* It starts as zeros, and needs dots_free also after a failure. */
typedef struct dots {
    partial *partials;
    int partial_count;
    void *values; /* the results, in the vectors' type */
} dots;

/* Works out this rank's part of the call that first->asked describes, and fills in `first`. */
tenon_status dots_compute(dots *self, tenon_stream *stream, const tenon_buffer *xs, tenon_buffer y,
                          partial *first);

/* Joins the other partials, and stores the results. It is collective, and only for after `first`
 * has been joined and has shown that all ranks made the same call with success. */
tenon_status dots_finish(dots *self, const comm_context *comm, tenon_stream *stream,
                         const partial *first, tenon_arg results);

void dots_free(dots *self);

#endif
