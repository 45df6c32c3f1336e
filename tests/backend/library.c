/* Only a vendor's library that is not there counts as absent, since absence lets "auto" move on. */
#include "support/support.h"

#include <tenon/backend/library.h>

#include <limits.h>

static void a_missing_library_is_absent_by_name_or_by_path(void **state)
{
    (void)state;
    tenon_library library;
    tenon_library_open(&library, "libtenon-absent.so.1", NULL, 0);
    assert_int_equal(library.status, TENON_ERROR_NO_DEVICE);
    tenon_library_open(&library, support_path("lib/libtenon-absent.so.1"), NULL, 0);
    assert_int_equal(library.status, TENON_ERROR_NO_DEVICE);
}

static void a_damaged_library_that_is_named_by_its_path_is_broken(void **state)
{
    (void)state;
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/libvendor.so.1", support_folder());
    FILE *file = fopen(path, "w");
    assert_true(file && fclose(file) == 0);
    tenon_library library;
    tenon_library_open(&library, path, NULL, 0);
    assert_int_equal(library.status, TENON_ERROR_DRIVER);
    assert_contains(library.problem, path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_library_is_absent_by_name_or_by_path),
        cmocka_unit_test(a_damaged_library_that_is_named_by_its_path_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
