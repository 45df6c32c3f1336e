/* Structs that the kernels and the host both declare. */
#ifndef TESTS_LAUNCH_STRUCTS_H
#define TESTS_LAUNCH_STRUCTS_H

#include <tenon/kernel.h>

TN_STRUCT(sample, (int8_t kind; float weight[3]; int64_t id;));

#endif
