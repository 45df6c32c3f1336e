/* Linked against the two libraries in each order. */
#include "library.h"
#include "support/support.h"

static void assert_runs_its_own(const library *const both[2], int index)
{
    int32_t build = 0;
    assert_ok(both[index]->ask(&build));
    assert_int_equal(build, index + 1);
}

static void each_library_runs_its_own_plugin_in_any_order_of_opening_and_closing(void **state)
{
    (void)state;
    const library *const both[] = {&library_1, &library_2};
    for (int order = 0; order < 4; ++order) {
        const int opens_first = order & 1;
        const int closes_first = order >> 1;
        for (int i = opens_first; i < opens_first + 2; ++i)
            assert_ok(
                both[i % 2]->start(support_path("lib/mixed-architectures/cpu/%d", i % 2 + 1)));
        assert_runs_its_own(both, 0);
        assert_runs_its_own(both, 1);
        assert_ok(both[closes_first]->stop());
        assert_runs_its_own(both, !closes_first);
        assert_ok(both[!closes_first]->stop());
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_library_runs_its_own_plugin_in_any_order_of_opening_and_closing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
