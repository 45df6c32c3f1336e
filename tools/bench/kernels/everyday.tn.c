/* The everyday kernels, in float and double. The sanitizer's speed is measured elsewhere. */
#include <tenon/kernel.h>

#ifndef TN_BACKEND_SANITIZER
#include <tgmath.h>

#include "../baselines/everyday_call.h"

#define real float
#define TYPED(name) name##_f32
#include "everyday.h"
#undef real
#undef TYPED

#if TN_HAS_FP64
#define real double
#define TYPED(name) name##_f64
#include "everyday.h" /* NOLINT(readability-duplicate-include) */
#endif
#endif
