/* Changing scalars and structs between replays. */
#include "fixture.h"
#include "point.h"

static int32_t after_replay(tenon_graph *graph, tenon_buffer y)
{
    assert_ok(tenon_fill(stream, y, TENON_ARG(0)));
    assert_ok(tenon_graph_replay(stream, graph));
    return last_of(y);
}

/* Adds 1 in section "b", 10 in "a", 100 outside any, and 1000 in "b" again. */
static tenon_graph *record_sections(tenon_buffer y)
{
    static const char *const sections[] = {"b", "a", NULL, "b"};
    assert_ok(tenon_graph_begin(stream));
    for (int i = 0, amount = 1; i < 4; ++i, amount *= 10) {
        assert_ok(tenon_graph_section(stream, sections[i]));
        add(amount, y, y);
    }
    return end();
}

static void a_change_reaches_every_step_of_its_section_and_no_other(void **state)
{
    (void)state;
    const tenon_buffer y = zeros("y", TENON_I32, 3);
    tenon_graph *graph = record_sections(y);
    assert_int_equal(after_replay(graph, y), 1111);
    assert_ok(tenon_graph_set(graph, "a", "amount", TENON_ARG(20)));
    assert_int_equal(after_replay(graph, y), 1121);
    assert_ok(tenon_graph_set(graph, "b", "amount", TENON_ARG(5)));
    assert_ok(tenon_graph_set(graph, "b", "amount", TENON_ARG(2)));
    assert_int_equal(after_replay(graph, y), 124);
    assert_ok(tenon_graph_set(graph, NULL, "amount", TENON_ARG(-1)));
    assert_int_equal(after_replay(graph, y), -4);
}

static void a_wrong_name_is_refused_with_the_nearest(void **state)
{
    (void)state;
    const tenon_buffer y = zeros("y", TENON_I32, 1);
    tenon_graph *graph = record_sections(y);
    const tenon_arg one = TENON_ARG(1);
    assert_fails(tenon_graph_set(graph, "stage", "amount", one), TENON_ERROR_NOT_FOUND,
                 "no section \"stage\"");
    assert_fails(tenon_graph_set(graph, "a", "amuont", one), TENON_ERROR_NOT_FOUND, "section \"a\"",
                 "did you mean \"amount\"");
    assert_fails(tenon_graph_set(graph, "a", "x", TENON_ARG(y)), TENON_ERROR_SIGNATURE,
                 "only scalars and structs");
    assert_fails(tenon_graph_set(graph, "a", NULL, one), TENON_ERROR_INVALID_ARGUMENT, "null");
}

static void a_value_is_converted_for_each_step_or_changes_none(void **state)
{
    (void)state;
    const tenon_buffer y = zeros("y", TENON_I32, 1);
    point by = {.x = 2};
    assert_ok(tenon_graph_begin(stream));
    add(0, y, y);
    assert_ok(
        TENON_LAUNCH(stream, step("nudge"), tenon_items(1), 0, 0, TENON_STRUCT_ARG(point, &by), y));
    tenon_graph *graph = end();
    assert_fails(tenon_graph_set(graph, NULL, "amount", TENON_ARG(300)), TENON_ERROR_SIGNATURE,
                 "\"nudge\"", "\"amount\"", "int8_t cannot hold 300");
    assert_fails(tenon_graph_set(graph, NULL, "amount", TENON_ARG(1.0)), TENON_ERROR_SIGNATURE,
                 "never converts");
    assert_fails(tenon_graph_set(graph, NULL, "by", TENON_ARG(1)), TENON_ERROR_SIGNATURE, "point");
    assert_int_equal(after_replay(graph, y), 0);

    assert_ok(tenon_graph_set(graph, NULL, "amount", TENON_ARG(100)));
    assert_ok(tenon_graph_set(graph, NULL, "factor", TENON_ARG(3)));
    assert_int_equal(after_replay(graph, y), 206);
    by.y[99] = 1000;
    assert_ok(tenon_graph_set(graph, NULL, "by", TENON_STRUCT_ARG(point, &by)));
    by.y[99] = 0;
    assert_int_equal(after_replay(graph, y), 1206);
}

static void a_fill_takes_a_value_of_its_buffer_type(void **state)
{
    (void)state;
    const tenon_buffer reals = zeros("reals", TENON_F32, 1), pairs = zeros("pairs", TENON_C64, 1);
    tenon_buffer points;
    point wanted = {0}, found[2];
    float parts[3];
    assert_ok(tenon_graph_begin(stream));
    assert_ok(tenon_graph_section(stream, "numbers"));
    assert_ok(tenon_fill(stream, reals, TENON_ARG(1)));
    assert_ok(tenon_fill(stream, pairs, tenon_arg_floating(TENON_C64, 1, 1)));
    assert_ok(tenon_graph_section(stream, "points"));
    assert_ok(tenon_alloc_filled(stream, "points", TENON_STRUCT(point), 2,
                                 TENON_STRUCT_ARG(point, &wanted), &points));
    tenon_graph *graph = end();

    wanted = (point){.x = 1, .y = {[0] = 2, [99] = 3}};
    assert_fails(tenon_graph_set(graph, "numbers", "n", TENON_ARG(9)), TENON_ERROR_NOT_FOUND,
                 "\"n\"");
    assert_fails(tenon_graph_set(graph, NULL, "value", TENON_ARG(9)), TENON_ERROR_SIGNATURE,
                 "cannot fill \"points\"");
    assert_ok(tenon_graph_set(graph, "numbers", "value", TENON_ARG(7)));
    assert_ok(tenon_graph_set(graph, "points", "value", TENON_STRUCT_ARG(point, &wanted)));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_ok(tenon_download(stream, parts, reals, sizeof(float)));
    assert_ok(tenon_download(stream, parts + 1, pairs, 2 * sizeof(float)));
    assert_ok(tenon_download(stream, found, points, sizeof found));
    assert_memory_equal(parts, ((float[]){7, 7, 0}), sizeof parts);
    assert_memory_equal(&found[1], &wanted, sizeof wanted);
}

static void replays_already_enqueued_keep_their_values(void **state)
{
    (void)state;
    const tenon_buffer slow = zeros("slow", TENON_I32, 1 << 18);
    assert_ok(tenon_graph_begin(stream));
    for (int i = 0; i < 10; ++i)
        add(0, slow, slow);
    assert_ok(tenon_graph_section(stream, "last"));
    add(0, slow, slow);
    tenon_graph *graph = end();
    for (int amount = 1; amount <= 20; ++amount) {
        assert_ok(tenon_graph_set(graph, "last", "amount", TENON_ARG(amount)));
        assert_ok(tenon_graph_replay(stream, graph));
    }
    assert_int_equal(last_of(slow), 20 * 21 / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_reaches_every_step_of_its_section_and_no_other),
        cmocka_unit_test(a_wrong_name_is_refused_with_the_nearest),
        cmocka_unit_test(a_value_is_converted_for_each_step_or_changes_none),
        cmocka_unit_test(a_fill_takes_a_value_of_its_buffer_type),
        cmocka_unit_test(replays_already_enqueued_keep_their_values),
    };
    return RUN_ON_DEVICE(tests);
}
