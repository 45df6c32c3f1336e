/* The solver reports its own failures as Tenon does: a status, and tenon_last_error(). */
#ifndef EULER_STATUS_H
#define EULER_STATUS_H

#include <tenon/plugin.h>

#include <stdlib.h>

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE

/* Points `array` at `count` zeroed elements, or returns from the function. */
#define ALLOCATE(array, count)                                                                  \
    do {                                                                                        \
        if (!((array) = calloc((size_t)(count) + 1, sizeof *(array))))                          \
            return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "no host memory for %.0f bytes of %s", \
                              (double)(count) * sizeof *(array), #array);                       \
    } while (0)

#endif
