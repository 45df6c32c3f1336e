/* Growable arrays of any type, which are only ever appended to. */
#ifndef CORE_BASE_ARRAY_H
#define CORE_BASE_ARRAY_H

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* All zero is empty, and free(array.at) releases it. */
#define ARRAY(type)               \
    struct {                      \
        type *at;                 \
        uint32_t count, capacity; \
    }

/* Appends a value, which may be a compound literal, and gives a tenon_status. */
#define ARRAY_PUSH(array, ...)                                              \
    ((array).count < (array).capacity ||                                    \
             array_grow(&(array).at, &(array).capacity, sizeof *(array).at) \
         ? ((array).at[(array).count++] = (__VA_ARGS__), TENON_OK)          \
         : FAIL_NO_MEMORY())

/* For ARRAY_PUSH. `pointer` is the address of the array's `at`. Gives 0 if there is no memory. */
static inline int array_grow(void *pointer, uint32_t *capacity, size_t item_bytes)
{
    void *items = NULL;
    memcpy(&items, pointer, sizeof items);
    const uint32_t larger = 2 * *capacity + 8;
    items = *capacity < INT32_MAX / 2 ? realloc(items, larger * item_bytes) : NULL;
    if (!items)
        return 0;
    memcpy(pointer, &items, sizeof items);
    *capacity = larger;
    return 1;
}

#endif
