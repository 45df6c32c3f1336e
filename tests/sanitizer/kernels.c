/* Faulty kernels are reported at their lines, and sound ones are not. The cases come from a plugin,
 * or with the argument "compile" from the run-time compiler. kernels/case.h describes their form.
 */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool compiles;

static int line_at(const char *text, const char *at)
{
    int line = 1;
    for (; text < at; ++text)
        line += *text == '\n';
    return line;
}

/* Whether the report holds "file:line" with no further digit. */
static bool names_line(const char *report, const char *file, int line)
{
    char place[128];
    const int length = snprintf(place, sizeof place, "%s:%d", file, line);
    for (const char *at = report; (at = strstr(at, place)); ++at) {
        if (at[length] < '0' || at[length] > '9')
            return true;
    }
    return false;
}

/* Counts the lines of text[from, to) that are marked "here", and those that the report names. */
static int count_named(const char *report, const char *file, const char *text, const char *from,
                       const char *to, int *marked)
{
    int named = 0;
    *marked = 0;
    for (const char *at = from; (at = strstr(at, "/* here */")) && at < to; ++at, ++*marked)
        named += names_line(report, file, line_at(text, at));
    return named;
}

/* Counts what text[from, to) says, and what of that the report lacks. */
static int count_unsaid(const char *report, const char *from, const char *to, int *says)
{
    int unsaid = 0;
    *says = 0;
    for (const char *at = from; (at = strstr(at, "says: ")) && at < to; ++*says) {
        char words[256];
        at += strlen("says: ");
        (void)snprintf(words, sizeof words, "%.*s", (int)strcspn(at, "\n"), at);
        char *comment_end = strstr(words, " */");
        if (comment_end)
            *comment_end = 0;
        unsaid += !strstr(report, words);
    }
    return unsaid;
}

/* The case's head is at `head`, and its comments begin at `from`. */
static bool case_is_right(tenon_module *module, const char *file, const char *text,
                          const char *from, const char *head)
{
    char name[64];
    assert_int_equal(sscanf(head, "\nCASE(%63[^)]", name), 1);
    const tenon_status status = fixture_launch_case(module, name);
    const char *report = status == TENON_OK ? "" : tenon_last_error();
    int says = 0, marked = 0;
    const int unsaid = count_unsaid(report, from, head, &says);
    const int named = count_named(report, file, text, from, strstr(head, "\n}\n"), &marked);
    const bool is_right = says == 0 ? status == TENON_OK
                                    : status == TENON_ERROR_DEVICE_FAULT && unsaid == 0 &&
                                          marked > 0 && named == marked;
    if (!is_right)
        print_error("%s:%d: %s gave: %s\n", file, line_at(text, head) + 1, name, report);
    return is_right;
}

static void check_cases(void **state)
{
    const char *file = *state;
    char path[64];
    (void)snprintf(path, sizeof path, "kernels/%s", file);
    char *text = fixture_read(path);
    tenon_module *module = NULL;
    if (compiles)
        assert_ok(fixture_compile(file, text, &module));
    else
        module = support_load(device, "sanitizer_cases");
    int cases = 0, right = 0;
    for (const char *from = text, *head; (head = strstr(from, "\nCASE(")); ++cases) {
        right += case_is_right(module, file, text, from, head);
        from = strstr(head, "\n}\n");
    }
    free(text);
    assert_true(cases > 0);
    assert_int_equal(right, cases);
}

/* Each file has one kernel, k(n, y), which the build or else the sanitizer must fault at a marked
 * line. The range never matters. */
static void classic_faults_are_reported_at_their_lines(void **state)
{
    (void)state;
    static const char *const names[] = {"divide-by-zero", "histogram",    "missing-barrier",
                                        "past-the-end",   "shared-unset", "time-loop",
                                        "two-loops"};
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        char path[64];
        (void)snprintf(path, sizeof path, "caught/%s.tn.c", names[i]);
        char *text = fixture_read(path);
        tenon_module *module = NULL;
        tenon_status status = fixture_compile(path, text, &module);
        if (status != TENON_ERROR_COMPILE) {
            status = TENON_LAUNCH(fixture_stream(), support_kernel(module, "k"), tenon_items(COUNT),
                                  (int64_t)COUNT, fixture_ramp("zeros", 0));
            assert_int_equal(status, TENON_ERROR_DEVICE_FAULT);
        }
        int marked = 0;
        if (count_named(tenon_last_error(), path, text, text, strchr(text, 0), &marked) == 0)
            fail_msg("%s gave: %s", path, tenon_last_error());
        free(text);
    }
}

#define CASES_OF(name, file)                \
    {                                       \
        name, check_cases, NULL, NULL, file \
    }

int main(int count, char **words)
{
    compiles = count > 1 && strcmp(words[1], "compile") == 0;
    const struct CMUnitTest tests[] = {
        CASES_OF("overruns_are_reported", "bounds.tn.c"),
        CASES_OF("races_are_reported", "races.tn.c"),
        CASES_OF("bad_values_and_updates_are_reported", "values.tn.c"),
        CASES_OF("helpers_that_cannot_be_inlined_are_checked", "old_rules.tn.c"),
        CASES_OF("frames_that_share_the_stack_pass", "frames.tn.c"),
        CASES_OF("sound_kernels_pass", "sound.tn.c"),
        cmocka_unit_test(classic_faults_are_reported_at_their_lines),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
