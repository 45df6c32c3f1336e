/* Where the running kernel's private arrays and structs lie, as its declarations announce them. Its
 * helpers are inlined, so they all share one frame. The caller holds the lock. */
#ifndef SANITIZER_PRIVATE_H
#define SANITIZER_PRIVATE_H

#include "sanitizer.h"

typedef struct private_object {
    uintptr_t begin;
    size_t bytes;
    const char *name;
} private_object;

/* Begins a run, whose variables lie below `stack_top`. */
void private_start(uintptr_t stack_top);

/* Ends the launch. */
void private_finish(void);

/* The slot of tn_checks. It may stop. */
void private_declare(const volatile void *address, size_t bytes, const char *name);

/* The object that holds a byte, or null. */
const private_object *private_find(uintptr_t address);

#endif
