/* What main.c and the callers share. Each compiler builds a caller, as a function named CALLER. */
#ifndef TESTS_VEC_CALLERS_H
#define TESTS_VEC_CALLERS_H

#include <tenon/vec.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Asserts success, that x holds ten of 1234+5678i, and that `sum` is their sum. Then clears x. */
void expect_ten(tenon_status status, tenon_stream *stream, tenon_buffer x, const void *sum);

#ifdef __cplusplus
}
#endif

#define SET_AND_SUM(stream, x, alpha, sum)                                \
    do {                                                                  \
        tenon_status status = tenon_vec_set(stream, x, TENON_ARG(alpha)); \
        if (status == TENON_OK)                                           \
            status = tenon_vec_sum(stream, x, TENON_ARG(&sum));           \
        expect_ten(status, stream, x, &sum);                              \
    } while (0)

#endif
