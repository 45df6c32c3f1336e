/* Compilers recurse, Tenon's front end and the vendors' alike, and drivers use large buffers as
 * they start. The application's thread may have as little as 64 KB of stack. */
#ifndef CORE_BASE_STACK_H
#define CORE_BASE_STACK_H

#include "base/error.h"

enum {
    /* A little less than Linux's usual 8 MiB, so that an ordinary thread's own stack serves. */
    COMPILER_STACK_BYTES = 7 << 20
};

/* Gives step(context), which runs on this thread, in the default floating-point modes, with at
 * least COMPILER_STACK_BYTES of stack. */
tenon_status with_compiler_stack(tenon_status (*step)(void *context), void *context);

#endif
