/* A declared group size on OpenCL, whose reductions otherwise end at 256 threads. */
#include "declared.h"
#include "support/support.h"

#include <tenon/kernel.h>

#include <stdlib.h>

TN_STRUCT(tally, (int64_t threads; int64_t size; int64_t spare[2];));

static tenon_device *device;

/* Fewer than 600 such values fit the space in which a group folds them. */
static void each_of_600_threads_counts(void **state)
{
    (void)state;
    static const char source[] = AS_WRITTEN
        "TN_STRUCT(tally, (int64_t threads; int64_t size; int64_t spare[2];));\n"
        "TN_FN tally join(tally a, tally b) { a.threads += b.threads; return a; "
        "}\n" DECLARED_KERNEL(
            "count", "600",
            "TN_RESULT(tally) all") "{\n"
                                    "    tally mine = {1, TN_ITEM_COUNT, {0, 0}};\n"
                                    "    TN_REDUCE(all, mine, join) tn_result_set(all, mine);\n"
                                    "}\n";
    tenon_module *module = NULL;
    tally all = {0};
    assert_ok(tenon_module_compile(device, source, NULL, &module));
    assert_ok(TENON_LAUNCH(tenon_device_stream(device), support_kernel(module, "count"),
                           tenon_items(601), TENON_STRUCT_RESULT(tally, &all)));
    assert_int_equal(all.size, 600);
    assert_int_equal(all.threads, 1200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_of_600_threads_counts)};
    setenv("TENON_BACKEND", "opencl", 1);
    device = support_open();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return tenon_device_close(device) != TENON_OK || failures;
}
