/* Runs cases one at a time on one device. */
#ifndef CHECK_RUNNER_H
#define CHECK_RUNNER_H

#include "case.h"

#include <setjmp.h>

typedef enum check_verdict {
    CHECK_PASSED,
    CHECK_FAILED,
    CHECK_UNSUPPORTED,
    CHECK_SKIPPED,
    CHECK_VERDICTS
} check_verdict;

/* Host memory or a guarded buffer that the present case holds. */
typedef struct check_holding {
    struct check_holding *earlier;
    tenon_buffer whole; /* null for host memory */
    int64_t guard_count;
    _Alignas(max_align_t) unsigned char bytes[];
} check_holding;

typedef struct check_runner {
    check_run run; /* first, so that a case's `run` leads back here */
    const char *selector;
    char device_id[sizeof(((tenon_device_info *)0)->id)];
    check_verdict verdict; /* of the latest case */
    tenon_status status;   /* of the latest call that was checked */
    char detail[2048];     /* its reason, or its note */
    check_holding *holdings;
    uint64_t random_state;
    jmp_buf escape;
} check_runner;

/* All topics, by name. */
const check_topic *check_topics(void);

/* Opens the device and loads the suite's kernels. If that fails, `detail` says why. Either way,
 * call check_runner_stop. */
tenon_status check_runner_start(check_runner *runner, const char *selector, check_effort effort);
void check_runner_stop(check_runner *runner);

/* Sets `verdict` and `detail`. */
void check_runner_run(check_runner *runner, const check_case *entry);

/* Fails the case if a guard zone has changed, and frees the case's buffers. */
void check_release_buffers(check_runner *runner);

#endif
