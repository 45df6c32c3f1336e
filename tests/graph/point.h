/* Larger than what one launch of a fill sets. */
#ifndef TESTS_GRAPH_POINT_H
#define TESTS_GRAPH_POINT_H

#include <tenon/kernel.h>

TN_STRUCT(point, (float x; int32_t y[100];));

#endif
