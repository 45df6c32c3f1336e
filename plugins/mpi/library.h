/* What the MPI library in this process is, and can do. */
#ifndef MPI_LIBRARY_H
#define MPI_LIBRARY_H

#include "status.h"

/* Refuses an MPI of another ABI, before a handle of the wrong shape can crash it. `caller_abi` is
 * the application's TENON_MPI_ABI. */
tenon_status library_check_abi(const char *caller_abi);

/* Refuses before MPI_Init, after MPI_Finalize, and on a thread that may not call MPI. */
tenon_status library_check_running(int *thread_level);

/* The same, once that has given the level. The second allows any thread after MPI_Finalize. */
tenon_status library_check_caller(int thread_level);
tenon_status library_check_destroyer(int thread_level);

MPI_Comm library_from_fortran(int communicator);

bool library_is_finalized(void);

typedef enum awareness {
    AWARENESS_UNKNOWN,
    AWARENESS_DENIED,
    AWARENESS_CONFIRMED
} awareness;

/* Whether MPI says that it takes addresses in the memory of this backend's devices. */
awareness library_awareness(const char *backend);

/* An MPI that is handed CUDA addresses needs their context to be current, which Tenon does not
 * leave it. All zero stands for any other device. */
typedef struct context_switch {
    void *context;
    int (*push)(void *context);
    int (*pop)(void **context);
} context_switch;

tenon_status context_find(tenon_device *device, context_switch *found);

static inline bool context_enter(const context_switch *self)
{
    return self->context && self->push(self->context) == 0;
}

static inline void context_leave(const context_switch *self, bool entered)
{
    void *left = NULL;
    if (entered)
        (void)self->pop(&left);
}

#endif
