/* Which code object manager is asked about a target, where those of two ROCm releases are found. */
#include "gpus/fixture.h"
#include "process/child.h"

#include <tenon/compile.h>

/* Gives the last digit of the manager's soname. A process chooses once. */
static int manager_under(long version)
{
    fake_reset(ARCH);
    tenon_device *device = open_gpu(0);
    fake_state()->version = (int)version;
    tenon_module *module = NULL;
    assert_fails(tenon_module_compile(device, "#include <tenon/kernel.h>\n", NULL, &module),
                 TENON_ERROR_UNSUPPORTED, "does not know the target");
    const char *asked = getenv("FAKE_HIP_ASKED");
    return asked ? asked[strlen("libamd_comgr.so.")] : 0;
}

static void the_installed_runtime_decides_and_not_the_headers(void **state)
{
    (void)state;
    assert_int_equal(in_child(manager_under, 60342134, _exit), '2');
    assert_int_equal(in_child(manager_under, 60443482, _exit), '3');
    assert_int_equal(in_child(manager_under, 70125424, _exit), '3');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_installed_runtime_decides_and_not_the_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
