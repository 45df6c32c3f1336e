/* The edges that a graph exports, against a comparison of every pair of its steps. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 600
};

struct range {
    int64_t first, count;
};

static struct range reads[MOST_STEPS], writes[MOST_STEPS];
static bool edge[MOST_STEPS][MOST_STEPS], needed[MOST_STEPS][MOST_STEPS];
static char dot[1 << 20];

static void export_and_read(tenon_graph *graph)
{
    static char path[4096];
    if (!*path)
        snprintf(path, sizeof path, "%s/graph.dot", support_folder());
    assert_ok(tenon_graph_export(graph, path));
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    dot[fread(dot, 1, sizeof dot - 1, file)] = '\0';
    assert_true(feof(file));
    fclose(file);
}

static void read_edges(tenon_graph *graph)
{
    uint64_t count = 0;
    export_and_read(graph);
    memset(edge, 0, sizeof edge);
    for (char *line = strtok(dot, "\n"); line; line = strtok(NULL, "\n")) {
        const char *arrow = strstr(line, " -> step");
        if (!arrow)
            continue;
        edge[atoi(arrow + strlen(" -> step")) - 1][atoi(line + strlen("  step")) - 1] = true;
        ++count;
    }
    assert_int_equal(count, tenon_graph_describe(graph)->edges);
}

/* Makes `relation` transitive, and gives the number of its pairs that others implied. */
static int close_up(bool relation[][MOST_STEPS], int count)
{
    int implied = 0;
    for (int later = 0; later < count; ++later) {
        bool reached[MOST_STEPS] = {0};
        for (int middle = later - 1; middle >= 0; --middle) {
            implied += relation[later][middle] && reached[middle];
            for (int i = 0; relation[later][middle] && i < middle; ++i)
                reached[i] |= relation[middle][i];
        }
        for (int i = 0; i < later; ++i)
            relation[later][i] |= reached[i];
    }
    return implied;
}

static bool meet(struct range a, struct range b)
{
    return a.count && b.count && a.first < b.first + b.count && b.first < a.first + a.count;
}

/* Gives the number of pairs of steps that are ordered without need. */
static int record_and_compare(tenon_buffer memory, int count)
{
    assert_ok(tenon_graph_begin(stream));
    for (int i = 0; i < count; ++i) {
        add(0, part(memory, reads[i].first, reads[i].count),
            part(memory, writes[i].first, writes[i].count));
        for (int j = 0; j < i; ++j)
            needed[i][j] = meet(writes[i], writes[j]) || meet(writes[i], reads[j]) ||
                           meet(reads[i], writes[j]);
    }
    tenon_graph *graph = end();
    read_edges(graph);
    assert_ok(tenon_graph_destroy(graph));
    assert_int_equal(close_up(edge, count), 0);
    (void)close_up(needed, count);
    int needless = 0;
    for (int i = 0; i < count; ++i) {
        for (int j = 0; j < i; ++j) {
            assert_true(edge[i][j] || !needed[i][j]);
            needless += edge[i][j] && !needed[i][j];
        }
    }
    return needless;
}

static struct range random_range(uint64_t *seed, uint64_t size, uint64_t least, uint64_t most)
{
    const uint64_t count = least + support_random(seed) % (most - least + 1);
    return (struct range){(int64_t)(support_random(seed) % (size - count + 1)), (int64_t)count};
}

static void random_steps_are_ordered_exactly_as_they_conflict(void **state)
{
    (void)state;
    const tenon_buffer memory = zeros("memory", TENON_I32, 2000);
    for (uint64_t round = 0, seed = 1; round < 60; ++round) {
        const uint64_t size = 20 + 30 * round;
        for (int i = 0; i < 120; ++i) {
            reads[i] = random_range(&seed, size, 0, 1 + size / (2 + round % 20));
            writes[i] = random_range(&seed, size, 1, 1 + size / (2 + round % 30));
        }
        assert_int_equal(record_and_compare(memory, 120), 0);
    }
}

/* Small writes, reads of most of them, and small writes again. */
static void crowds_of_readers_and_writers_lose_no_order(void **state)
{
    (void)state;
    const tenon_buffer memory = zeros("memory", TENON_I32, 9000);
    for (uint64_t round = 0, seed = 2; round < 6; ++round) {
        for (int i = 0; i < MOST_STEPS; ++i) {
            const bool wide = round % 2 ? i / 200 == 1 : support_random(&seed) % 3 == 0;
            reads[i] = random_range(&seed, 8000, wide ? 6000 : 0, wide ? 8000 : 3);
            writes[i] = wide ? (struct range){8000 + i, 1} : random_range(&seed, 8000, 1, 3);
        }
        assert_true(record_and_compare(memory, MOST_STEPS) > 0);
    }
}

static void a_long_chain_that_reads_constants_stays_a_chain(void **state)
{
    (void)state;
    const tenon_buffer y = zeros("y", TENON_I32, 1);
    assert_ok(tenon_graph_begin(stream));
    const tenon_buffer constants[] = {zeros("a", TENON_I32, 1), zeros("b", TENON_I32, 1)};
    for (int i = 0; i < 100000; ++i)
        add(1, constants[i % 2], y);
    add(1, y, constants[0]);
    const tenon_graph_info *info = tenon_graph_describe(end());
    assert_int_equal(info->steps, 100003);
    assert_int_equal(info->edges, 100002);
}

static void edges_stay_in_proportion_where_all_conflict_with_all(void **state)
{
    (void)state;
    const int64_t n = 20000;
    const tenon_buffer parts = zeros("parts", TENON_I32, n), sums = zeros("sums", TENON_I32, n);
    assert_ok(tenon_graph_begin(stream));
    for (int64_t i = 0; i < 3 * n; ++i) {
        const tenon_buffer one = part(i / n == 1 ? sums : parts, i % n, 1);
        add(1, i / n == 1 ? parts : one, one);
    }
    assert_in_range(tenon_graph_describe(end())->edges, 2 * n, 6 * n);
}

static void the_export_names_steps_buffers_and_sections(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("say \"a\\b\" & go", TENON_I32, 1), y = zeros("y", TENON_I32, 1);
    assert_ok(tenon_graph_begin(stream));
    assert_ok(tenon_fill(stream, x, TENON_ARG(1)));
    assert_ok(tenon_graph_section(stream, "stage"));
    add(1, x, y);
    assert_ok(tenon_copy(stream, x, y));
    tenon_graph *graph = end();
    assert_ok(tenon_free(stream, x));
    export_and_read(graph);
#define X "say \\\"a\\\\b\\\" &amp; go"
    assert_string_equal(dot, "digraph tenon {\n"
                             "  node [shape=box];\n"
                             "  step1 [label=\"1: fill\\nwrites " X "\"];\n"
                             "  step2 [label=\"2: steps.add\\nreads " X "\\nwrites y\"];\n"
                             "  step1 -> step2;\n"
                             "  step3 [label=\"3: copy\\nreads y\\nwrites " X "\"];\n"
                             "  step2 -> step3;\n"
                             "  subgraph cluster0 { label=\"stage\"; step2; step3; }\n"
                             "}\n");
    assert_fails(tenon_graph_export(graph, support_path("absent/graph.dot")), TENON_ERROR_IO,
                 "absent/graph.dot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_steps_are_ordered_exactly_as_they_conflict),
        cmocka_unit_test(crowds_of_readers_and_writers_lose_no_order),
        cmocka_unit_test(a_long_chain_that_reads_constants_stays_a_chain),
        cmocka_unit_test(edges_stay_in_proportion_where_all_conflict_with_all),
        cmocka_unit_test(the_export_names_steps_buffers_and_sections),
    };
    setenv("TENON_BACKEND", "cpu", 1);
    return RUN_ON_DEVICE(tests);
}
