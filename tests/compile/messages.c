/* tn_printf and tn_assert in sources that are compiled at run time. `tenon check` has the plugins.
 */
#include "fixture.h"

#include <stdio.h>
#include <unistd.h>

#define BODY(helpers, body) \
    PREFIX helpers "\nTN_KERNEL(k, (int64_t n, TN_GLOBAL int32_t *x)) {\n" body "\n}\n"

enum {
    COUNT = 64
};

static tenon_stream *stream;
static tenon_buffer x;
static FILE *captured;
static int saved[2];

static int set_up(void **state)
{
    (void)state;
    assert_ok(tenon_stream_create(device, &stream));
    assert_ok(tenon_alloc_filled(stream, "x", TENON_I32, COUNT, TENON_ARG(0), &x));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    (void)tenon_stream_destroy(stream);
    return 0;
}

static void launch(const char *source, int64_t n)
{
    assert_ok(compile(source, OPTIONS(.name = "user.tn.c")));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "k"), tenon_items(n), n, x));
}

static void begin_capture(void)
{
    captured = tmpfile();
    assert_non_null(captured);
    fflush(stdout);
    for (int i = 0; i < 2; ++i) {
        saved[i] = dup(STDOUT_FILENO + i);
        dup2(fileno(captured), STDOUT_FILENO + i);
    }
}

/* Gives standard output and then standard error, until the next call. */
static const char *end_capture(void)
{
    static char output[4 << 20];
    for (int i = 0; i < 2; ++i) {
        dup2(saved[i], STDOUT_FILENO + i);
        close(saved[i]);
    }
    const ssize_t bytes = pread(fileno(captured), output, sizeof output - 1, 0);
    fclose(captured);
    output[bytes > 0 ? bytes : 0] = '\0';
    return output;
}

static const char *output_of_sync(tenon_status expected)
{
    begin_capture();
    const tenon_status status = tenon_sync(stream);
    const char *output = end_capture();
    assert_int_equal(status, expected);
    return output;
}

static void messages_stand_wherever_a_call_may(void **state)
{
    (void)state;
    launch(
        BODY("#include <inttypes.h>\n"
             "typedef struct { int a, b; } pair;\n"
             "TN_FN int one(void);\n"
             "TN_FN pair both(int class) { tn_assert(class > 0); pair p = {class, one()}; return "
             "p; }\n"
             "TN_FN int one(void) { return tn_assert(2 > 1), tn_printf(\"one \"), 1; }\n"
             "TN_FN void unused(void) { tn_assert(0); }\n",
             "TN_FOR(i, n) {\n"
             "    if (i < 0) tn_assert(0); else if (both(2).b == 0) x[i] = 1; else\n"
             "        for (int j = 0; j < 2 && both(1).a; ++j)\n"
             "            switch (j) { case 0: tn_printf(\"%\" PRIx32 \" \", abs(-255)); break;\n"
             "                         default: tn_printf(\"%g \\u00e9\\r\", sqrt(j + 3)); }\n"
             "    do x[i] += one(); while (0);\n"
             "}"),
        1);
    assert_string_equal(output_of_sync(TENON_OK), "one one ff one 2 \xc3\xa9\rone ");
    assert_string_equal(output_of_sync(TENON_OK), "");
}

static void every_kind_of_wait_prints(void **state)
{
    (void)state;
    static const char source[] = BODY("", "tn_printf(\"n is %d\\n\", n);");
    int32_t values[COUNT];
    tenon_event *event = NULL;
    assert_ok(tenon_event_create(device, &event));
    launch(source, 3);
    assert_ok(tenon_event_record(stream, event));
    begin_capture();
    const tenon_status of_event = tenon_event_sync(event);
    assert_string_equal(end_capture(), "n is 3\n");
    assert_ok(of_event);
    launch(source, 4);
    begin_capture();
    const tenon_status of_download = tenon_download(stream, values, x, sizeof values);
    assert_string_equal(end_capture(), "n is 4\n");
    assert_ok(of_download);
}

static void a_full_buffer_says_what_it_lost(void **state)
{
    (void)state;
    /* A record of this format takes three words, and 2^20 of those hold 349525. */
    static const char source[] = BODY("", "TN_FOR(i, n) tn_printf(\"x\");");
    launch(source, 400000);
    const char *output = output_of_sync(TENON_OK);
    assert_int_equal(strspn(output, "x"), 349525);
    assert_contains(output + 349525, "lost the output of 50475 calls");
    launch(source, 2);
    assert_string_equal(output_of_sync(TENON_OK), "xx");
}

static void a_failure_keeps_earlier_output_and_ends_the_visit(void **state)
{
    (void)state;
    launch(BODY("#define LIMIT 0", "TN_FOR(i, n) { tn_printf(\"before\");\n"
                                   "tn_assert(x[i] > LIMIT); tn_printf(\"after\"); }"),
           1);
    assert_string_equal(output_of_sync(TENON_ERROR_DEVICE_FAULT), "before");
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT,
                 "user.tn.c:5: tn_assert(x[i] > LIMIT) failed in k");
}

static void a_failure_is_reported_in_place_of_a_missing_result(void **state)
{
    (void)state;
    int64_t answer = 7;
    assert_ok(compile(PREFIX
                      "TN_KERNEL(k, (int64_t n, TN_RESULT(int64_t) sum)) { tn_assert(n > 0);\n"
                      "int64_t s = 0; TN_FOR(i, n) s += i; tn_reduce_sum(sum, s); }",
                      NULL));
    tenon_kernel *kernel = support_kernel(module, "k");
    assert_fails(TENON_LAUNCH(stream, kernel, tenon_items(1), 0), TENON_ERROR_SIGNATURE,
                 "takes 2 arguments", "k(int64_t n, tn_result_int64_t sum)");
    assert_fails(TENON_LAUNCH(stream, kernel, tenon_items(1), 0, &answer), TENON_ERROR_DEVICE_FAULT,
                 "tn_assert(n > 0) failed");
    assert_int_equal(answer, 7);
}

static void a_group_may_be_left_before_its_barriers(void **state)
{
    (void)state;
    int32_t values[COUNT];
    assert_ok(compile(
        BODY("", "TN_SHARED int32_t tile[8];\n"
                 "TN_GROUPS(g, 8) { tn_assert(g < n);\n"
                 "    TN_ITEMS(i, 8) { tn_assert(i < 8); tile[i] = (int32_t)(8 * g + i); }\n"
                 "    tn_barrier(); tn_assert(tile[0] >= 0);\n"
                 "    TN_ITEMS(i, 8) x[8 * g + i] = tile[7 - i];\n"
                 "}"),
        NULL));
    tenon_kernel *kernel = support_kernel(module, "k");
    assert_ok(TENON_LAUNCH(stream, kernel, tenon_groups(3, 5), 8, x));
    assert_ok(tenon_download(stream, values, x, sizeof values));
    for (int i = 0; i < COUNT; ++i)
        assert_int_equal(values[i], i ^ 7);
    assert_ok(TENON_LAUNCH(stream, kernel, tenon_groups(3, 5), 4, x));
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "tn_assert(g < n) failed");
}

static void a_format_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {BODY("", "tn_printf(\"%d\", 1.5F);"), "%d needs an integer, and argument 2 is a floating"},
        {BODY("", "tn_printf(\"%d %f\", 1, n);"),
         "%f needs a floating value, and argument 3 is an integer"},
        {BODY("", "tn_printf(\"%d\", x);"), "argument 2 is a pointer"},
        {BODY("", "tn_printf(\"%*d\", 1);"), "no argument for %*d"},
        {BODY("", "tn_printf(\"%%\", 1);"), "no conversion for argument 2"},
        {BODY("", "tn_printf(\"%n\", x);"), "\"%n\" is not a conversion"},
        {BODY("", "tn_printf(\"50%\");"), "\"%\" is not a conversion"},
        {BODY("", "tn_printf(\"%s\", x);"), "%s needs a string literal"},
        {BODY("", "tn_printf(\"%99999999999d\", 1);"), "past the limit of 1000"},
        {BODY("", "tn_printf(n ? \"a\" : \"b\");"), "the format must be a string literal"},
        {BODY("", "tn_printf();"), "the format must be a string literal"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_fails(compile(cases[i][0], OPTIONS(.name = "user.tn.c")), TENON_ERROR_COMPILE,
                     "user.tn.c:4: error: tn_printf: ", cases[i][1]);
}

static void a_combiner_with_messages_is_refused(void **state)
{
    (void)state;
    assert_fails(
        compile(PREFIX
                "TN_FN int32_t add(int32_t a, int32_t b) { tn_assert(a >= 0); return a + b; }\n"
                "TN_KERNEL(k, (TN_RESULT(int32_t) r)) { int32_t s = 0; TN_REDUCE(r, s, add) "
                "tn_result_set(r, s); }",
                NULL),
        TENON_ERROR_COMPILE, "\"add\" cannot combine a reduction");
}

#define ON_OWN_STREAM(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_OWN_STREAM(messages_stand_wherever_a_call_may),
        ON_OWN_STREAM(every_kind_of_wait_prints),
        ON_OWN_STREAM(a_full_buffer_says_what_it_lost),
        ON_OWN_STREAM(a_failure_keeps_earlier_output_and_ends_the_visit),
        ON_OWN_STREAM(a_failure_is_reported_in_place_of_a_missing_result),
        ON_OWN_STREAM(a_group_may_be_left_before_its_barriers),
        cmocka_unit_test(a_format_that_does_not_fit_is_refused),
        cmocka_unit_test(a_combiner_with_messages_is_refused),
    };
    device = support_open();
    return close_after(cmocka_run_group_tests(tests, NULL, NULL));
}
