/* A fake machine of two GPUs. The build defines BACKEND and their ARCH. */
#ifndef TESTS_GPUS_FIXTURE_H
#define TESTS_GPUS_FIXTURE_H

#include "fakes/fake_gpu.h"
#include "support/support.h"

#include <string.h>

#define IS_CUDA (strcmp(BACKEND, "cuda") == 0)
#define ON_FAKE_MACHINE(test) cmocka_unit_test_setup_teardown(test, fake_setup, fake_teardown)

static inline int fake_setup(void **state)
{
    (void)state;
    fake_reset(ARCH "," ARCH);
    return 0;
}

/* Every test also shows that no rule of the driver was broken, and that nothing was left behind. */
static inline int fake_teardown(void **state)
{
    (void)state;
    assert_string_equal(fake_state()->first_misuse, "");
    assert_int_equal(fake_live_count(), 0);
    return 0;
}

static inline tenon_device *open_gpu(int index)
{
    tenon_device *device = NULL;
    assert_ok(tenon_device_open(index ? BACKEND ":1" : BACKEND ":0", &device));
    return device;
}

static inline tenon_kernel *mixed_kernel(tenon_device *device)
{
    return support_kernel(support_load(device, "recorded"), "mixed");
}

#endif
