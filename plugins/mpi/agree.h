/* Collective steps after which every rank has the same status and message. */
#ifndef MPI_AGREE_H
#define MPI_AGREE_H

#include "team.h"

enum {
    NO_RANK = INT32_MAX
};

/* The failure of the lowest rank that has one. */
tenon_status agree(MPI_Comm communicator, tenon_status status);

/* The same, where all already know that rank. */
tenon_status agree_on_failure(MPI_Comm communicator, int failed_rank, tenon_status status);

/* The lowest rank for which `holds`, or NO_RANK. */
tenon_status agree_on_lowest(MPI_Comm communicator, bool holds, int *rank);

/* Fails with `status` unless all ranks give the same text, which the message calls `subject`. */
tenon_status agree_on_text(const team *self, const char *text, tenon_status status,
                           const char *subject, const char *advice);

/* Fails if ranks with the same kind of device have builds of a plugin with different sets. */
tenon_status agree_on_build(const team *self, const tenon_module_info *build);

/* FNV-1a, continued from `digest`. Start from 0. */
uint64_t digest_add(uint64_t digest, const void *bytes, size_t count);

#endif
