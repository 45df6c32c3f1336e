#include "case.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_range(const char *text, language_case *it)
{
    long long groups, items;
    if (sscanf(text, " groups %lld %lld", &groups, &items) == 2)
        it->range = tenon_groups(groups, items);
    else if (strncmp(text, " items", 6) == 0)
        it->range = tenon_items(CASE_ELEMENTS);
    else
        fail_msg("%s: the launch is neither \"items\" nor \"groups COUNT ITEMS\"", it->path);
}

static void read_values(char *text, language_case *it)
{
    static const char gaps[] = " \t\r\n*";
    for (char *word = strtok(text, gaps); word; word = strtok(NULL, gaps)) {
        const char *equals = strchr(word, '='), *number = equals ? equals + 1 : word;
        char *end;
        const double value = strtod(number, &end);
        if (end == number || *end)
            fail_msg("%s: \"%s\" is no number", it->path, word);
        assert_true(equals ? it->result_count < CASE_MAX_RESULTS
                           : it->element_count < CASE_ELEMENTS);
        *(equals ? &it->results[it->result_count++] : &it->elements[it->element_count++]) = value;
    }
}

static void read_first_comment(char *text, language_case *it)
{
    char *end = strstr(text, "*/");
    if (end)
        *end = '\0';
    char *launch = strstr(text, "launch:"), *says = strstr(text, "says: ");
    char *gives = strstr(text, "gives:");
    read_range(launch ? launch + strlen("launch:") : "", it);
    if (says) {
        says += strlen("says: ");
        size_t length = strcspn(says, "\r\n");
        while (length > 0 && says[length - 1] == ' ')
            --length;
        snprintf(it->says, sizeof it->says, "%.*s", (int)length, says);
    }
    if (gives)
        read_values(gives + strlen("gives:"), it);
}

static void find_marks(const char *text, language_case *it)
{
    static const char mark[] = "/* here */";
    for (int line = 1; *text; line += *text++ == '\n')
        if (strncmp(text, mark, strlen(mark)) == 0) {
            assert_true(it->mark_count < CASE_MAX_MARKS);
            it->marked_lines[it->mark_count++] = line;
        }
}

void case_read(const char *path, language_case *it)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_true(feof(file));
    assert_int_equal(fclose(file), 0);

    *it = (language_case){.path = path};
    find_marks(text, it);
    read_first_comment(text, it);
    if ((it->mark_count > 0) == (it->element_count + it->result_count > 0))
        fail_msg("%s: a case either gives values or has marked lines", path);
}

/* Prints each value that is wrong, and counts them. */
static int count_wrong(const char *what, const double *found, const double *expected, size_t count)
{
    int wrong = 0;
    for (size_t i = 0; i < count; ++i) {
        const double a = found[i], b = expected[i];
        if (isfinite(b) ? fabs(a - b) <= 32 * DBL_EPSILON * fabs(b) : isnan(b) ? isnan(a) : a == b)
            continue;
        print_error("%s[%zu] is %.17g, not %.17g\n", what, i, a, b);
        ++wrong;
    }
    return wrong;
}

void case_assert_values(const language_case *it, tenon_device *device, tenon_module *module)
{
    double y[CASE_ELEMENTS] = {0}, results[CASE_MAX_RESULTS] = {0};
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer buffer = support_upload(stream, "y", TENON_F64, CASE_ELEMENTS, y);
    tenon_arg args[2 + CASE_MAX_RESULTS] = {TENON_ARG(buffer.count), TENON_ARG(buffer)};
    for (size_t i = 0; i < it->result_count; ++i)
        args[2 + i] = TENON_ARG(&results[i]);
    assert_ok(
        tenon_launch(stream, support_kernel(module, "k"), it->range, args, 2 + it->result_count));
    assert_ok(tenon_download(stream, y, buffer, sizeof y));
    assert_ok(tenon_free(stream, buffer));
    const int wrong = count_wrong("y", y, it->elements, it->element_count) +
                      count_wrong("result", results, it->results, it->result_count);
    if (wrong)
        fail_msg("%s gives wrong values", it->path);
}

void case_assert_refusal(const language_case *it, const char *message)
{
    assert_contains(message, *it->says ? it->says : OLD_LANGUAGE_SWITCH);
    for (size_t i = 0; i < it->mark_count; ++i) {
        char place[512];
        snprintf(place, sizeof place, "%s:%d: error", basename(it->path), it->marked_lines[i]);
        if (strstr(message, place))
            return;
    }
    fail_msg("%s is refused, but not at a marked line:\n%s", it->path, message);
}
