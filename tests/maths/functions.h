/* The expressions under test, and their kernels. */
#ifndef TESTS_MATHS_FUNCTIONS_H
#define TESTS_MATHS_FUNCTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct function {
    const char *expression; /* of a and b, whose type is `real` */
    long double (*exact)(long double a, long double b);
    double ulps; /* the bound, or infinity where only repeatable bits are asked for */
} function;

extern const function functions[];
extern const size_t function_count;

/* Function f has two kernels, whose parameters are a count, the buffers of a and b, and the
 * results. `loop_f`, on line f + FIRST_LINE, calls it under a branch. `folded_f` calls it once,
 * with the constants FOLDED_A and FOLDED_B. */
enum {
    FIRST_LINE = 2
};
#define FOLDED_A 0.8125
#define FOLDED_B 2.6875

/* The string is the caller's to free. */
char *functions_source(void);

#endif
