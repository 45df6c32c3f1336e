/* The opencl backend's tags. */
#include "backend.h"
#include "support/support.h"

static void only_canonical_tags_are_accepted(void **state)
{
    (void)state;
    static const char *const good[] = {"cl1.2", "cl1.2:fp64+", "cl2.0", "cl3.0:fp64+"};
    static const char *const bad[] = {"",       "cl1.1",      "cl1.20",      "CL1.2",
                                      "cl1.2:", "cl1.2:fp64", "cl1.2:fp64-", "cl1.2:fp64+:fp64+"};
    for (size_t i = 0; i < COUNT_OF(good); ++i)
        assert_ok(tag_check(good[i]));
    for (size_t i = 0; i < COUNT_OF(bad); ++i)
        assert_fails(tag_check(bad[i]), TENON_ERROR_INVALID_ARGUMENT, bad[i], "cl1.2");
}

static int64_t rank_on(const char *device, const char *tag)
{
    int64_t rank = 0;
    assert_ok(tag_rank(tag, device, &rank));
    return rank;
}

static void precision_outranks_the_version(void **state)
{
    (void)state;
    assert_true(rank_on("cl3.0:fp64+", "cl3.0:fp64+") > rank_on("cl3.0:fp64+", "cl1.2:fp64+"));
    assert_true(rank_on("cl3.0:fp64+", "cl1.2:fp64+") > rank_on("cl3.0:fp64+", "cl3.0"));
    assert_true(rank_on("cl2.0:fp64-", "cl2.0") > rank_on("cl2.0:fp64-", "cl1.2"));
}

static void an_image_needs_its_version_and_features(void **state)
{
    (void)state;
    int64_t rank = 0;
    assert_fails(tag_rank("cl1.2:fp64+", "cl3.0", &rank), TENON_ERROR_ARCH_MISMATCH, "double");
    assert_fails(tag_rank("cl3.0", "cl2.0", &rank), TENON_ERROR_ARCH_MISMATCH, "older");
    assert_fails(tag_rank("cl2.0", "cl3.0", &rank), TENON_ERROR_ARCH_MISMATCH, "optional");
    assert_fails(tag_rank("cl1.2", "sm_90", &rank), TENON_ERROR_INVALID_ARGUMENT, "sm_90");
}

static void an_image_made_for_another_tag_is_refused(void **state)
{
    (void)state;
    static const char image[] = "typedef int tn_target_120_fp64_0;\n";
    assert_ok(image_check("cl1.2", image, sizeof image - 1));
    assert_fails(image_check("cl1.2:fp64+", image, sizeof image - 1), TENON_ERROR_BAD_PLUGIN,
                 "another tag");
    assert_fails(image_check("cl1.2", "\177ELF\0\0", 6), TENON_ERROR_BAD_PLUGIN, "not OpenCL C");
    assert_fails(image_check("cl1.2", "int a;", 6), TENON_ERROR_BAD_PLUGIN, "dialect");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_canonical_tags_are_accepted),
        cmocka_unit_test(precision_outranks_the_version),
        cmocka_unit_test(an_image_needs_its_version_and_features),
        cmocka_unit_test(an_image_made_for_another_tag_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
