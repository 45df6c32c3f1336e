#include "gpus/ranking.h"

static void only_canonical_target_ids_are_tags(void **state)
{
    (void)state;
    assert_spellings(LIST("gfx90a", "gfx1201", "gfx942:sramecc+:xnack-", "gfx906:sramecc-",
                          "gfx9-4-generic:xnack+", "gfx11-generic"),
                     LIST("", "gfx", "gfx90", "gfx090a", "gfxa00", "gfx90A", "gfx10300", "gfx90a:",
                          "gfx90a:xnack", "gfx90a:xnack+:sramecc+", "gfx90a:xnack+:xnack-",
                          "gfx90a:tgsplit+", "gfx8-generic", "gfx90a:xnack+ ", "sm_90"));
}

static void a_processor_beats_a_generic_target_then_pinned_features_win(void **state)
{
    (void)state;
    assert_best_first("gfx942:sramecc+:xnack-",
                      LIST("gfx942:sramecc+:xnack-", "gfx942:xnack-", "gfx942:sramecc+", "gfx942",
                           "gfx9-4-generic:sramecc+:xnack-", "gfx9-4-generic"));
}

static void a_mismatch_names_the_rule(void **state)
{
    (void)state;
    assert_mismatch("gfx1030", "gfx1031", "only on the processor");
    assert_mismatch("gfx90a:xnack+", "gfx90a:sramecc+:xnack-", "needs xnack on");
    assert_mismatch("gfx9-generic:xnack-", "gfx906:xnack+", "needs xnack off");
    assert_mismatch("gfx906:sramecc+", "gfx906:xnack-", "does not report");
    assert_mismatch("gfx9-generic", "gfx908", "gfx908 is not among");
    assert_mismatch("gfx10-3-generic", "gfx103", "gfx103 is not among");
    assert_no_device_tag("gfx1100", "gfx11-generic");
    assert_no_device_tag("gfx90a", "sm_90");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_canonical_target_ids_are_tags),
        cmocka_unit_test(a_processor_beats_a_generic_target_then_pinned_features_win),
        cmocka_unit_test(a_mismatch_names_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
