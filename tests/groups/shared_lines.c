/* Dynamic shared memory in a manifest and its requirements, which are untrusted. */
#include "lang/signature/requirement.h"
#include "signature/parse.h"

static const char kernels[] =
    "kernel a (int64_t n, tn_messages_, tn_shared_0_, tn_shared_1_, tn_group_size 64)\n"
    "kernel b (int32_t m)\n";

static void hidden_parameters_follow_the_arguments(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {"kernel k (int32_t n, tn_shared_1_)", "\"k\"", "not a type"},
        {"kernel k (int32_t n, tn_shared_0_, int32_t m)", "\"int32_t m\"", "Tenon's own"},
        {"kernel k (int32_t n, tn_shared_0_, tn_messages_)", "tn_messages_", "Tenon's own"},
    };
    manifest parsed;
    text written = {0};
    assert_ok(parse(kernels, &parsed));
    const signature *a = parsed.kernels;
    assert_true(a->argument_count == 1 && a->has_messages && a->shared_count == 2);
    assert_int_equal(a->parameters[3].layout.offset_bytes, 20);
    assert_string_equal(a->list, "(int64_t n)");
    manifest_add_lines(&written, &parsed);
    assert_string_equal(text_string(&written), kernels);
    text_release(&written);
    manifest_release(&parsed);
    assert_refusals(cases, COUNT_OF(cases));
}

#define GOOD "shared a u 8 n + 2 @ a.c:1\n"

static void the_lines_must_fit_the_signature(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "are missing"},
        {GOOD, "do not fit"},
        {GOOD GOOD GOOD, "do not fit"},
        {GOOD GOOD "shared b u 8 m @ a.c:1\n", "do not fit"},
        {GOOD "shared c u 8 n @ a.c:1\n", "known kernel"},
        {GOOD "shared a u 0 n @ a.c:1\n", "bytes of an element"},
        {GOOD "shared a u 4294967296 n @ a.c:1\n", "bytes of an element"},
        {GOOD "shared a u 8 tn_shared_0_ @ a.c:1\n", "tn_shared_0_"},
        {GOOD "shared a u 8 n n @ a.c:1\n", "nothing after"},
        {GOOD "shared a u 8 @ a.c:1\n", "the requirement"},
    };
    manifest declared;
    requirements parsed;
    assert_ok(parse(kernels, &declared));
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_fails(requirements_parse(span_of(cases[i][0]), &declared, &parsed),
                     TENON_ERROR_SIGNATURE, cases[i][1]);
        requirements_release(&parsed);
    }
    assert_ok(requirements_parse(span_of(GOOD "shared a v 3 n @ a.c:2\n"), &declared, &parsed));
    assert_true(span_is(parsed.first_arrays[0][0].extent, "n + 2"));
    assert_int_equal(parsed.first_arrays[0][1].row_bytes, 3);
    requirements_release(&parsed);
    manifest_release(&declared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_parameters_follow_the_arguments),
        cmocka_unit_test(the_lines_must_fit_the_signature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
