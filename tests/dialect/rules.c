/* Where the dialect's parts may stand: every backend gives the same verdict, at the user's line.
 * It also runs on the fake drivers. */
#include "compile/fixture.h"
#include "rule_cases.h"

#include <stdio.h>

static tenon_status compile_case(const char *helpers, const char *body)
{
    char source[4096];
    snprintf(source, sizeof source, CASE_FORMAT, helpers, body);
    return compile(source, NULL);
}

static void assert_refused(const broken_rule *it)
{
    if (compile_case(it->helpers, it->body) != TENON_ERROR_COMPILE)
        fail_msg("this compiles: %s %s", it->helpers, it->body);
    assert_contains(tenon_last_error(), it->message);
    char colon[32], words[32];
    snprintf(colon, sizeof colon, "source:%d:", it->line);
    snprintf(words, sizeof words, "line %d of source", it->line);
    if (!strstr(tenon_last_error(), words))
        assert_contains(tenon_last_error(), colon);
}

static void what_is_out_of_place_in_one_function_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(seen_by_compilers); ++i)
        assert_refused(&seen_by_compilers[i]);
}

static void calls_jumps_and_pointers_are_followed_where_the_source_is_preprocessed(void **state)
{
    (void)state;
    const char *id = tenon_device_describe(device)->id;
    if (strncmp(id, "cuda", 4) == 0 || strncmp(id, "hip", 3) == 0)
        skip();
    for (size_t i = 0; i < COUNT_OF(seen_by_the_generator); ++i)
        assert_refused(&seen_by_the_generator[i]);
}

static void what_keeps_the_rules_compiles(void **state)
{
    (void)state;
    assert_ok(compile_case(lawful_helpers, lawful_body));
    assert_ok(compile_case("typedef TN_GLOBAL float cell; TN_FN void set(cell *p) { *p = 1; }",
                           "TN_FOR(i, n) set(x + i);"));
}

int main(void)
{
    device = support_open();
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(what_is_out_of_place_in_one_function_is_refused),
        WITH_NEW_CACHE(calls_jumps_and_pointers_are_followed_where_the_source_is_preprocessed),
        WITH_NEW_CACHE(what_keeps_the_rules_compiles),
    };
    return close_after(cmocka_run_group_tests(tests, NULL, NULL));
}
