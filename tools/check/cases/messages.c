/* tn_printf and tn_assert. A case whose assertion fails spoils a stream of its own. */
#include "case.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    COUNT = 3000,
    MOST_OUTPUT = 1 << 16
};

/* Waits for the stream, and gives what that wrote to standard output. */
static const char *output_of(check_run *run, tenon_stream *stream)
{
    char *output = check_host(run, MOST_OUTPUT + 1);
    FILE *file = tmpfile();
    CHECK_THAT(run, file, "there is no room for a temporary file");
    (void)fflush(stdout);
    const int saved = dup(STDOUT_FILENO);
    (void)dup2(fileno(file), STDOUT_FILENO);
    const tenon_status status = tenon_sync(stream);
    (void)dup2(saved, STDOUT_FILENO);
    (void)close(saved);
    const ssize_t bytes = pread(fileno(file), output, MOST_OUTPUT, 0);
    (void)fclose(file);
    check_status(run, status, TENON_OK, "tenon_sync");
    CHECK_THAT(run, bytes >= 0, "the output cannot be read back");
    return output;
}

/* The output is these numbers, a line each, in any order. */
static void expect_numbers(check_run *run, const char *output, const int64_t *numbers, size_t count)
{
    const char *const whole = output;
    bool *is_seen = check_host(run, count);
    for (size_t lines = 0; lines < count; ++lines) {
        char *end = NULL;
        const int64_t number = strtoll(output, &end, 10);
        size_t i = 0;
        while (i < count && (is_seen[i] || numbers[i] != number))
            ++i;
        CHECK_THAT(run, i < count && end > output && *end == '\n', "line %zu is wrong in:\n%.400s",
                   lines + 1, whole);
        is_seen[i] = true;
        output = end + 1;
    }
    CHECK_THAT(run, !*output, "there is more than %zu lines in:\n%.400s", count, whole);
}

static void formats(check_run *run)
{
    static const char expected[] =
        "-5000000000 -5000000000 -5000000000 18446744068709551616 fffffffed5fa0e00|"
        "  -42|-42  |-0042|+42|4294967254|0xffffffd6|92| -42|"
        "1.50 1.500000e+00 1.5 inf nan|k %n yes | 100% \"A\"\t\\\n";
    CHECK_LAUNCH(run, check_newer_kernel(run, "print_values"), tenon_items(COUNT), -5000000000, -42,
                 1.5F);
    const char *output = output_of(run, run->stream);
    CHECK_THAT(run, strcmp(output, expected) == 0, "it printed\n%sand not\n%s", output, expected);
}

static void each_place_prints_once(check_run *run)
{
    static const int64_t expected[] = {0, 100, 101, 1000, 1001, 1002, 1010, 1011, 1012, 206};
    tenon_kernel *kernel = check_newer_kernel(run, "print_places");
    const tenon_buffer total = check_zeros(run, TENON_I64, 1);
    for (int which = 0; which < CHECK_GEOMETRIES; ++which) {
        CHECK_LAUNCH(run, kernel, check_geometry(which, 2), 2, total);
        expect_numbers(run, output_of(run, run->stream), expected, CHECK_COUNT(expected));
    }
}

static void every_visit_prints(check_run *run)
{
    tenon_kernel *kernel = check_newer_kernel(run, "print_indices");
    int64_t *expected = check_host(run, COUNT * sizeof *expected);
    for (int64_t i = 0; i < COUNT; ++i)
        expected[i] = i;
    CHECK_LAUNCH(run, kernel, tenon_items(COUNT), 0, COUNT);
    expect_numbers(run, output_of(run, run->stream), expected, COUNT);
}

static void graphs_print_where_they_are_replayed(check_run *run)
{
    tenon_kernel *kernel = check_newer_kernel(run, "print_indices");
    tenon_graph *graph;
    tenon_stream *other;
    CHECK_OK(run, tenon_stream_create(run->device, &other));
    CHECK_OK(run, tenon_graph_begin(run->stream));
    CHECK_LAUNCH(run, kernel, tenon_items(1), 7, 1);
    CHECK_OK(run, tenon_graph_end(run->stream, &graph));
    CHECK_OK(run, tenon_graph_replay(run->stream, graph));
    expect_numbers(run, output_of(run, run->stream), (const int64_t[]){7}, 1);
    CHECK_OK(run, tenon_graph_replay(other, graph));
    CHECK_OK(run, tenon_graph_set(graph, NULL, "first", TENON_ARG(8)));
    CHECK_OK(run, tenon_graph_replay(other, graph));
    const char *output = output_of(run, other);
    CHECK_THAT(run, strcmp(output, "7\n8\n") == 0, "two replays printed\n%s", output);
    CHECK_OK(run, tenon_graph_destroy(graph));
    CHECK_OK(run, tenon_stream_destroy(other));
}

static void true_assertions_change_nothing(check_run *run)
{
    tenon_kernel *kernel = check_newer_kernel(run, "assert_indices");
    int32_t *ones = check_host(run, COUNT * sizeof *ones);
    for (int64_t i = 0; i < COUNT; ++i)
        ones[i] = 1;
    for (int way = 0; way < 3; ++way) {
        const tenon_buffer x = check_zeros(run, TENON_I32, COUNT);
        int64_t visits = 0;
        CHECK_LAUNCH(run, kernel, tenon_groups(COUNT / 10, 10), COUNT, -1, way, x, &visits);
        CHECK_THAT(run, visits == COUNT, "there were %" PRId64 " visits", visits);
        check_holds(run, x, ones, "the elements");
    }
}

enum {
    IN_KERNEL,
    IN_POINTER_HELPER,
    IN_VALUE_HELPER,
    IN_GROUP,
    BEFORE_LOOPS,
    IN_GRAPH
};

static void false_assertion(check_run *run)
{
    static const char *const reports[] = {
        [IN_KERNEL] = "checked.tn.c:122: tn_assert(index < n) failed in assert_indices",
        [IN_POINTER_HELPER] =
            "checked.tn.c:102: tn_assert(index >= 0 && index < n) failed in element",
        [IN_VALUE_HELPER] =
            "checked.tn.c:108: tn_assert(value % CHECK_TILE != 0 && \"%s\") failed in divisor",
        [IN_GROUP] = "checked.tn.c:131: tn_assert(first < n) failed in assert_indices",
        [BEFORE_LOOPS] = "checked.tn.c:116: tn_assert(way >= 0) failed in assert_indices"};
    const bool records = run->variant == IN_GRAPH;
    const int where = records ? IN_KERNEL : run->variant;
    tenon_kernel *kernel = check_newer_kernel(run, "assert_indices");
    const tenon_buffer x = check_zeros(run, TENON_I32, COUNT),
                       visits = check_zeros(run, TENON_I64, 1);
    tenon_stream *stream;
    tenon_graph *graph = NULL;
    CHECK_OK(run, tenon_sync(run->stream));
    CHECK_OK(run, tenon_stream_create(run->device, &stream));
    if (records)
        CHECK_OK(run, tenon_graph_begin(run->stream));
    CHECK_OK(run,
             TENON_LAUNCH(records ? run->stream : stream, kernel, tenon_groups(COUNT / 10, 10),
                          COUNT, COUNT / 2 + 3, where == BEFORE_LOOPS ? -1 : where, x, visits));
    if (records) {
        CHECK_OK(run, tenon_graph_end(run->stream, &graph));
        CHECK_OK(run, tenon_graph_replay(stream, graph));
    }
    CHECK_REFUSED(run, tenon_sync(stream), TENON_ERROR_DEVICE_FAULT);
    CHECK_THAT(run, strstr(tenon_last_error(), reports[where]), "expected %s in: %s",
               reports[where], tenon_last_error());
    (void)tenon_stream_destroy(stream);
    CHECK_OK(run, tenon_graph_destroy(graph));
    /* The device is as good as before. */
    true_assertions_change_nothing(run);
}

static const check_case cases[] = {
    {"formats", formats, 0, 0},
    {"each_place_prints_once", each_place_prints_once, 0, 0},
    {"every_visit_prints", every_visit_prints, 0, 0},
    {"graphs_print_where_they_are_replayed", graphs_print_where_they_are_replayed, 0, 0},
    {"true_assertions_change_nothing", true_assertions_change_nothing, 0, 0},
    {"assertion_in_a_kernel", false_assertion, IN_KERNEL, 0},
    {"assertion_guards_a_pointer", false_assertion, IN_POINTER_HELPER, 0},
    {"assertion_guards_a_divisor", false_assertion, IN_VALUE_HELPER, 0},
    {"assertion_in_a_group", false_assertion, IN_GROUP, 0},
    {"assertion_before_the_loops", false_assertion, BEFORE_LOOPS, 0},
    {"assertion_in_a_graph", false_assertion, IN_GRAPH, 0},
};

CHECK_TOPIC("messages", cases)
