/* Logs as NVIDIA's OpenCL compiler writes them. */
#include "build_log.h"
#include "support/support.h"

#include <stdlib.h>

static const char image[] = "// options: -cl-mad-enable\n"
                            "\n"
                            "#line 40 \"tn_dialect.h\"\n"
                            "int on_line_4;\n"
                            "#line 3 \"faulty.h\"\n"
                            "\n"
                            "\n"
                            "int on_line_8 = 1 +;\n"
                            "#line 70\n"
                            "int on_line_10;\n"
                            "#line 1 \"a \\\"b\\\"\\\\c.h\"\n"
                            "int on_line_12;";

static void assert_translation(const char *log, const char *expected)
{
    char *translated = build_log_translate(log, image);
    assert_non_null(translated);
    assert_string_equal(translated, expected);
    free(translated);
}

static void each_place_becomes_the_users_file_and_line(void **state)
{
    (void)state;
    assert_translation("<kernel>:8:20: error: expected expression\nint on_line_8 = 1 +;\n"
                       "<kernel>:4:5: note: declared here\n",
                       "faulty.h:5: error: expected expression\nint on_line_8 = 1 +;\n"
                       "tn_dialect.h:40: note: declared here\n");
    assert_translation("<kernel>:10: error: 'struct (at <kernel>:8:1)'",
                       "faulty.h:70: error: 'struct (at faulty.h:5)'");
    assert_translation("<kernel>:12:1:", "a \"b\"\\c.h:1:");
}

static void other_text_stays_as_it_is(void **state)
{
    (void)state;
    static const char *const logs[] = {"",
                                       "faulty.h:5:63: error: expected expression",
                                       "<kernel>:",
                                       "<kernel>:-8:1:",
                                       "<kernel>:0:1:",
                                       "<kernel>:2:1: before the first directive",
                                       "<kernel>:13:1: after the end",
                                       "<kernel>:99999999999999999999999:1:"};
    for (size_t i = 0; i < COUNT_OF(logs); ++i)
        assert_translation(logs[i], logs[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_place_becomes_the_users_file_and_line),
        cmocka_unit_test(other_text_stays_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
