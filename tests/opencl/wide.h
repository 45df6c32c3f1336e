/* A result of the largest size, for which a group has fewer slots than items. */
#ifndef TESTS_OPENCL_WIDE_H
#define TESTS_OPENCL_WIDE_H

#include <tenon/kernel.h>

#define WIDE_COUNT 32
TN_STRUCT(wide, (int64_t count[WIDE_COUNT];));

#endif
