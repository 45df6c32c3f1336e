/* A few threads that live for one call. */
#ifndef CORE_TRANSFER_CREW_H
#define CORE_TRANSFER_CREW_H

#include "base/error.h"

enum {
    CREW_MOST = 8
};

/* The largest power of two within `wanted`, CREW_MOST and the processors that the caller may use.
 */
int crew_size(int64_t wanted);

/* Calls work(context, member) for each member at once, and gives the first failure. The caller is
 * member 0, and also stands in for any thread that cannot be created. */
tenon_status crew_run(int size, tenon_status (*work)(void *context, int member), void *context);

#endif
