/* The front end's verdicts on the kernels in the tables beside this file. No compiler runs.
 *
 * A case begins with a line "== name", and is read after common.h. One that is refused or warned of
 * has "== name: words", and the message must hold the words and point at a line that ends in
 * "// here". */
#include "lang/front/front_end.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum verdict {
    ACCEPTED,
    WARNED,
    REFUSED
} verdict;

/* The caller frees it. Null if there is no such file. */
static char *read_file(const char *folder, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s", BUILT_FROM, folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    text contents = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        text_append(&contents, block, size);
    fclose(file);
    return text_take(&contents);
}

/* Of the dialect, the checks need only the types. */
static bool find_header(void *context, workspace *space, const header *includer, const char *name,
                        bool is_quoted, header *found)
{
    (void)context, (void)includer;
    *found = (header){.path = name, .identity = name, .tenon_name = is_quoted ? NULL : name};
    if (strcmp(name, "tenon/kernel.h") == 0) {
        found->text = "#define TN_HAS_FP64 1\n#define TN_BACKEND_CPU 1\n"
                      "#include <tenon/kernel/types.h>\n";
        return true;
    }
    char *contents = read_file(is_quoted ? "tests/flow" : "include", name);
    found->text = contents ? workspace_format(space, "%s", contents) : NULL;
    free(contents);
    return found->text;
}

static tenon_status compile_nothing(void *context, const text *translated, bool is_probe)
{
    (void)context, (void)translated, (void)is_probe;
    return TENON_OK;
}

static verdict judge(const char *kernel, text *message)
{
    text source = {0};
    text_add(&source, "#include \"common.h\"\n#line 1\n%s\n", kernel);
    front_end job = {.source = {.path = "case", .text = source.data},
                     .headers = {.find = find_header},
                     .warnings = message,
                     .compile = compile_nothing};
    assert_ok(entry_style_find("packed", &job.style));
    const tenon_status status = front_end_run(&job);
    text_release(&source);
    if (status == TENON_OK)
        return message->length > 0 ? WARNED : ACCEPTED;
    message->length = 0;
    text_add(message, "%s", tenon_last_error());
    return REFUSED;
}

static bool points_at_mark(const char *message, const char *kernel)
{
    static const char mark[] = "// here";
    long line = strncmp(message, "case:", 5) == 0 ? strtol(message + 5, NULL, 10) : 0;
    for (; line > 1 && kernel; --line)
        kernel = strchr(kernel + 1, '\n');
    const char *found = kernel && line == 1 ? strstr(kernel, mark) : NULL;
    return found && !memchr(kernel + 1, '\n', (size_t)(found - kernel));
}

static bool is_right(const char *title, const char *kernel, verdict expected)
{
    text message = {0};
    const verdict found = judge(kernel, &message);
    const char *said = text_string(&message), *words = strstr(title, ": ");
    const bool is_as_expected =
        found == expected && (expected == ACCEPTED ||
                              (words && strstr(said, words + 2) && points_at_mark(said, kernel)));
    if (!is_as_expected)
        print_error("%s\n    %s\n", title, found == ACCEPTED ? "is accepted" : said);
    text_release(&message);
    return is_as_expected;
}

static void check_table(const char *name, verdict expected)
{
    char *table = read_file("tests/flow", name);
    assert_non_null(table);
    unsigned cases = 0, wrong = 0;
    for (char *title = strstr(table, "\n== "), *next; title; title = next, ++cases) {
        char *kernel = strchr(title + 1, '\n');
        *kernel++ = '\0';
        next = strstr(kernel, "\n== ");
        if (next)
            *next = '\0';
        wrong += !is_right(title + 1, kernel, expected);
    }
    free(table);
    assert_true(cases > 0);
    assert_int_equal(wrong, 0);
}

static void right_kernels_pass_in_silence(void **state)
{
    (void)state;
    check_table("accepted-variables.txt", ACCEPTED);
}

static void right_reductions_pass_in_silence(void **state)
{
    (void)state;
    check_table("accepted-reductions.txt", ACCEPTED);
}

static void kernels_that_depend_on_the_backend_are_refused(void **state)
{
    (void)state;
    check_table("refused-variables.txt", REFUSED);
}

static void items_may_cooperate_only_by_the_rules(void **state)
{
    (void)state;
    check_table("accepted-cooperation.txt", ACCEPTED);
    check_table("refused-cooperation.txt", REFUSED);
}

static void wrong_reductions_are_refused(void **state)
{
    (void)state;
    check_table("refused-reductions.txt", REFUSED);
}

static void the_dialects_functions_are_followed_and_their_arguments_checked(void **state)
{
    (void)state;
    check_table("accepted-functions.txt", ACCEPTED);
    check_table("refused-functions.txt", REFUSED);
}

static void doubtful_kernels_are_warned_of(void **state)
{
    (void)state;
    check_table("warned.txt", WARNED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_kernels_pass_in_silence),
        cmocka_unit_test(right_reductions_pass_in_silence),
        cmocka_unit_test(kernels_that_depend_on_the_backend_are_refused),
        cmocka_unit_test(wrong_reductions_are_refused),
        cmocka_unit_test(items_may_cooperate_only_by_the_rules),
        cmocka_unit_test(the_dialects_functions_are_followed_and_their_arguments_checked),
        cmocka_unit_test(doubtful_kernels_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
