/* Where the dialect's parts may stand: every backend gives the same verdict, at the user's line.
 * It also runs on the fake drivers. */
#include "compile/fixture.h"
#include "rule_cases.h"

#include <stdio.h>

static const tenon_compile_options *options;

static tenon_status compile_case(const char *helpers, const char *body)
{
    char source[4096];
    snprintf(source, sizeof source, CASE_FORMAT, helpers, body);
    return compile(source, options);
}

static void assert_refused(const broken_rule *it)
{
    if (compile_case(it->helpers, it->body) != TENON_ERROR_COMPILE)
        fail_msg("this compiles: %s %s", it->helpers, it->body);
    assert_contains(tenon_last_error(), it->message);
    char place[32];
    snprintf(place, sizeof place, "source:%d:", it->line);
    assert_contains(tenon_last_error(), place);
}

static void what_is_out_of_place_in_one_function_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(within_one_function); ++i)
        assert_refused(&within_one_function[i]);
}

static void calls_jumps_and_pointers_are_followed(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(across_calls_and_jumps); ++i)
        assert_refused(&across_calls_and_jumps[i]);
}

static void the_switch_lifts_none_of_these_rules(void **state)
{
    options = OPTIONS(.defines = LIST("TN_LANGUAGE_1_0"));
    what_is_out_of_place_in_one_function_is_refused(state);
    calls_jumps_and_pointers_are_followed(state);
    options = NULL;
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
        WITH_NEW_CACHE(calls_jumps_and_pointers_are_followed),
        WITH_NEW_CACHE(the_switch_lifts_none_of_these_rules),
        WITH_NEW_CACHE(what_keeps_the_rules_compiles),
    };
    return close_after(cmocka_run_group_tests(tests, NULL, NULL));
}
