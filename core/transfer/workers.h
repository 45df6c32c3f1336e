/* A few threads that live for one call. */
#ifndef CORE_TRANSFER_WORKERS_H
#define CORE_TRANSFER_WORKERS_H

#include "base/error.h"

enum {
    WORKERS_MAX = 8
};

/* The largest power of two within `wanted`, WORKERS_MAX and the processors that the caller may use.
 */
int workers_count(int64_t wanted);

/* Calls work(context, worker) for each worker at once, and gives the first failure. The caller is
 * worker 0, and also stands in for any thread that cannot be created. */
tenon_status workers_run(int size, tenon_status (*work)(void *context, int worker), void *context);

#endif
