/* Worker threads that live for one call, to share the host's part of a large transfer. */
#ifndef CORE_TRANSFER_WORKERS_H
#define CORE_TRANSFER_WORKERS_H

#include "base/error.h"

enum {
    WORKERS_MAX = 8
};

/* How many workers to use: the largest power of two that exceeds neither `wanted`, nor WORKERS_MAX,
 * nor the processors that this thread may run on. At least 1. */
int workers_count(int64_t wanted);

/* Calls work(context, worker) for `size` workers in parallel, and gives the first failure. The
 * calling thread is worker 0, and also does the work of any thread that cannot be created. */
tenon_status workers_run(int size, tenon_status (*work)(void *context, int worker), void *context);

#endif
