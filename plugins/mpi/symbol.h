/* Looking up functions that may be absent. */
#ifndef MPI_SYMBOL_H
#define MPI_SYMBOL_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

/* Stores the function's address, or null, in the function pointer at `function`. */
static inline bool find_function(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

#endif
