/* Collective checks. When one returns, every rank has the same status and the same error message,
 * so all take the same path from there. */
#ifndef MPI_AGREE_H
#define MPI_AGREE_H

#include "comm_context.h"

enum {
    NO_RANK = INT32_MAX
};

/* Gives every rank the failure of the lowest rank whose `status` is one, or else TENON_OK. */
tenon_status agree(MPI_Comm communicator, tenon_status status);

/* Like agree(), when every rank already knows which rank failed. */
tenon_status agree_on_failure(MPI_Comm communicator, int failed_rank, tenon_status status);

/* Finds the lowest rank on which `holds` is true, or NO_RANK. */
tenon_status agree_on_lowest(MPI_Comm communicator, bool holds, int *rank);

/* Fails with `status` unless all ranks give the same text, which the message calls `subject`. */
tenon_status agree_on_text(const comm_context *self, const char *text, tenon_status status,
                           const char *subject, const char *advice);

/* Fails if two ranks with the same kind of device loaded builds of a plugin that have different
 * architecture sets. */
tenon_status agree_on_build(const comm_context *self, const tenon_module_info *build);

/* Adds bytes to an FNV-1a hash. The first call passes 0 for `digest`. */
uint64_t digest_add(uint64_t digest, const void *bytes, size_t count);

#endif
