/* Runs tenon-euler in the present folder, and reads what it wrote. */
#ifndef TESTS_FV_EULER_RUN_H
#define TESTS_FV_EULER_RUN_H

#include "support/support.h"

/* What the latest run printed, on either stream. */
extern char printed[8192];

/* Gives the exit status. */
int run_euler(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define assert_runs(...)                             \
    do {                                             \
        if (run_euler(__VA_ARGS__) != 0)             \
            fail_msg("the run failed: %s", printed); \
    } while (0)

#define assert_near(found, expected, tolerance)                                   \
    do {                                                                          \
        if (!(fabs((found) - (expected)) <= (tolerance)))                         \
            fail_msg(#found " is %.17g, not %.17g", (found), (double)(expected)); \
    } while (0)

/* The numbers of a CSV file, which must have this header and so many rows. The caller frees them.
 */
double *read_csv(const char *path, const char *header, int rows);

/* Each gives the number of failures. */
int test_flows(void);
int test_command(void);

#endif
