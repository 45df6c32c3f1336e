/* Where the running kernel's private arrays and structs lie, as its declarations announce them. Its
 * helpers are inlined, so they all share one frame. The caller holds the lock. */
#ifndef SANITIZER_PRIVATE_H
#define SANITIZER_PRIVATE_H

#include "sanitizer.h"

typedef struct private_object {
    uintptr_t begin;
    size_t bytes;
    const char *name; /* null for a gap */
    uintptr_t array;  /* that a gap lies beside */
} private_object;

/* Begins a run, whose variables lie below `stack_top`. */
void private_start(uintptr_t stack_top);

/* Ends the launch. */
void private_finish(void);

/* The slots of tn_checks. They may stop. */
void private_declare(const volatile void *address, size_t bytes, const char *name);
void private_declare_gap(const volatile void *gap, const volatile void *array, size_t array_bytes);

/* The object that holds a byte, or null. */
const private_object *private_find(uintptr_t address);

/* If these bytes meet a gap, gives the array beside it. Otherwise null. */
const private_object *private_find_overrun(uintptr_t address, size_t bytes);

#endif
