/* What a test sees of the fake profiler. */
#ifndef TESTS_FAKES_FAKE_PROFILER_H
#define TESTS_FAKES_FAKE_PROFILER_H

#include <stdint.h>

enum {
    FAKE_RANGES_BYTES = 1024
};

/* "(name " for each range that began, and the name's first letter and ") " for each that ended. */
extern char fake_ranges[FAKE_RANGES_BYTES];

#endif
