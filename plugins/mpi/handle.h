/* The handles that applications get for a tenon_mpi and a halo plan. One holds an index into a
 * table and its object's serial number, so a stale handle is detected even after the slot is
 * reused. */
#ifndef MPI_HANDLE_H
#define MPI_HANDLE_H

#include "status.h"

typedef enum handle_kind {
    HANDLE_COMM_CONTEXT,
    HANDLE_PLAN
} handle_kind;

tenon_status handle_create(handle_kind kind, void *object, void **handle);

/* Null is allowed. */
void handle_destroy(const void *handle);

/* The object, or null with the error message set. */
void *handle_find(const void *handle, handle_kind kind);

/* Calls `visit` with every object of a kind. It must make no call to this file. */
void handle_visit(handle_kind kind, void (*visit)(void *object));

/* The status for a handle that was not found. */
static inline tenon_status handle_refusal(const void *handle)
{
    return handle ? TENON_ERROR_STALE_HANDLE : TENON_ERROR_INVALID_ARGUMENT;
}

#endif
