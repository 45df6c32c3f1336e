/* tenon match, against the table of what runs where. BACKENDS lists those that are built. */
#include "run.h"

#include <stdio.h>
#include <string.h>

#define MATCH(backend, set, device, ...) \
    TENON("match", "--backend", backend, "--arch", set, "--device", device, __VA_ARGS__)

static void assert_rows(const char *backend, size_t expected_count)
{
    if (!strstr(BACKENDS, backend))
        skip();
    text table = read_whole(support_path("lib/forge/arch-rules.tsv"));
    size_t count = 0;
    for (const char *row = strchr(table.data, '\n'); row[1]; row = strchr(row + 1, '\n')) {
        char image[64];
        char device[64];
        char runs[4];
        assert_int_equal(sscanf(row, "%63s %63s %3s", image, device, runs), 3);
        if (strcmp(strncmp(image, "gfx", 3) == 0 ? "hip" : "cuda", backend) != 0)
            continue;
        ++count;
        const bool expected = strcmp(runs, "yes") == 0;
        if (MATCH(backend, image, device, NULL) != !expected)
            fail_msg("%s on %s should give %s:\n%s%s", image, device, runs, output, errors);
        if (expected)
            assert_string_equal(output, keep("%s\n", image));
        else
            assert_contains(keep("%s%s", output, errors), device);
    }
    text_release(&table);
    assert_int_equal(count, expected_count);
}

static void the_cuda_rules_agree_with_every_row(void **state)
{
    (void)state;
    assert_rows("cuda", 33);
}

static void the_hip_rules_agree_with_every_row(void **state)
{
    (void)state;
    assert_rows("hip", 22);
}

static void the_best_tag_is_printed_however_the_set_is_typed(void **state)
{
    FORGE(*state, .does.count_status = TENON_ERROR_DRIVER);
    assert_int_equal(MATCH("Toy", " T23;t20,, t28 ", " T26", NULL), 0);
    assert_string_equal(output, "t23\n");
    assert_int_equal(MATCH("toy", "t23 t20", "t26", "--json"), 0);
    assert_json_output();
    assert_string_equal(output,
                        "{\"backend\":\"toy\",\"archs\":[\"t20\",\"t23\"],\"device\":\"t26\","
                        "\"runs\":true,\"tag\":\"t23\",\"reason\":null}");
}

static void no_fit_gives_1_and_the_reason(void **state)
{
    FORGE(*state, .archs = "t20");
    assert_int_equal(MATCH("toy", "t28", "t26", NULL), 1);
    assert_string_equal(output, "no image of t28 runs on t26: it is too new\n");
    assert_int_equal(MATCH("toy", "t28", "t26", "--json"), 1);
    assert_json_output();
    assert_contains(output, "\"runs\":false,\"tag\":null,\"reason\":\"it is too new\"");
}

static void a_faulty_question_gives_1_and_the_cause(void **state)
{
    FORGE(*state, .archs = "t20");
    static const char *const cases[][3] = {{"toy", "t20,90a", "\"90a\" is no toy tag"},
                                           {"toy", "", "set is empty"},
                                           {"toy", "$GPU_CC", "not expanded"},
                                           {"tyo", "t20", "did you mean \"toy\"?"}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_int_equal(MATCH(cases[i][0], cases[i][1], "t20", NULL), 1);
        assert_contains(errors, cases[i][2]);
    }
}

static void cmake_s_spellings_are_refused_with_the_tag_to_write(void **state)
{
    (void)state;
    if (!strstr(BACKENDS, "cuda"))
        skip();
    static const char *const cases[][2] = {
        {"90a", "sm_90a"}, {"90-real", "sm_90"}, {"80-virtual", "compute_80"}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_int_equal(MATCH("cuda", cases[i][0], "sm_90", NULL), 1);
        assert_contains(errors, cases[i][0]);
        assert_contains(errors, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORGE_TEST(the_cuda_rules_agree_with_every_row),
        FORGE_TEST(the_hip_rules_agree_with_every_row),
        FORGE_TEST(the_best_tag_is_printed_however_the_set_is_typed),
        FORGE_TEST(no_fit_gives_1_and_the_reason),
        FORGE_TEST(a_faulty_question_gives_1_and_the_cause),
        FORGE_TEST(cmake_s_spellings_are_refused_with_the_tag_to_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
