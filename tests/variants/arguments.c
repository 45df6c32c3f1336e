/* Launches and replays give the same results whether or not their arguments allow a variant. */
#include "fixture.h"

#include <tenon/graph.h>

#include <unistd.h>

enum {
    ROOM = 6000
};

#define WIDE ((int64_t)1 << 33)

static const int64_t lengths[] = {0, -7, 1, 255, 299, 300, 301, 1023, 1025, 2047, 2049, ROOM};
static const int32_t zeros[ROOM];

static tenon_buffer make_zeros(void)
{
    return support_upload(stream, "y", TENON_I32, ROOM, zeros);
}

static void extents_may_be_members_of_a_struct(void **state)
{
    (void)state;
    const sheet sheets[] = {{1, {67, 43}}, {0, {5, 1001}}, {3, {6, 100}}, {4, {5, 5}}};
    tenon_kernel *kernel = kernel_named("interior");
    for (const sheet *it = sheets; it < sheets + COUNT_OF(sheets); ++it) {
        int32_t expected[ROOM] = {0};
        for (int j = it->margin; j < it->size[1] - it->margin; ++j) {
            for (int i = it->margin; i < it->size[0] - it->margin; ++i)
                expected[j * it->size[0] + i] = change(0, i - it->margin, j - it->margin, 0);
        }
        const tenon_buffer y = make_zeros();
        LAUNCH(kernel, tenon_items(100), TENON_STRUCT_ARG(sheet, it), y);
        expect_and_free(y, expected, "interior");
    }
    assert_has_used("interior", "the variant");
}

static void an_extent_may_come_from_a_buffer(void **state)
{
    (void)state;
    tenon_kernel *kernel = kernel_named("counted");
    for (size_t each = 0; each < COUNT_OF(lengths); ++each) {
        int32_t expected[ROOM] = {0};
        const int32_t n = (int32_t)lengths[each];
        for (int i = 0; i < n; ++i)
            expected[i] = change(0, i, 0, 0);
        const tenon_buffer count = support_upload(stream, "count", TENON_I32, 1, &n);
        const tenon_buffer y = make_zeros();
        LAUNCH(kernel, tenon_items(1500), count, y);
        expect_and_free(y, expected, "counted");
        assert_ok(tenon_free(stream, count));
    }
    assert_has_used("counted", "the variant");
}

/* With a shift of 0 the call is in place. With 1, y begins an element after x. */
static void a_kernel_reads_what_it_wrote_through_another_parameter(void **state)
{
    (void)state;
    const int64_t n = ROOM / 2 - 1;
    tenon_kernel *kernel = kernel_named("aliased");
    for (int64_t shift = 0; shift < 2; ++shift) {
        int32_t expected[ROOM] = {0};
        for (int64_t i = 0; i < n; ++i)
            expected[2 * i + shift] = 2;
        const tenon_buffer both = make_zeros(), y = slice_of(both, shift, 2 * n);
        LAUNCH(kernel, tenon_items(n), n, shift, both, y);
        expect_and_free(both, expected, "aliased");
    }
    assert_has_used("aliased", "the plain entry: a buffer that it writes overlaps");
    assert_null(strstr(verdicts, "\"aliased\" uses the variant"));
}

static void add_window(int32_t *expected, int64_t first, int64_t last)
{
    for (int64_t at = first; at < last; ++at)
        expected[at - first] += (int32_t)(at % 1000003);
}

static void arguments_keep_all_their_bits(void **state)
{
    (void)state;
    const int64_t firsts[] = {
        0, INT32_MAX - 3000, INT32_MAX - 2999, INT32_MIN, -WIDE / 4 - 1, WIDE, -WIDE};
    tenon_kernel *kernel = kernel_named("window");
    for (size_t i = 0; i < COUNT_OF(firsts); ++i) {
        int32_t expected[ROOM] = {0};
        add_window(expected, firsts[i], firsts[i] + 3000);
        const tenon_buffer y = make_zeros();
        LAUNCH(kernel, tenon_items(3000), firsts[i], firsts[i] + 3000, y);
        expect_and_free(y, expected, "window");
    }
    assert_has_used("window", "the variant");
    assert_has_used("window", "the plain entry: its loop or a buffer is too large");
}

static void expect_stamp(tenon_buffer y, int64_t at)
{
    uint8_t found[9] = {0};
    tenon_kernel *kernel = kernel_named("stamp");
    assert_ok(tenon_upload(stream, slice_of(y, at, 9), found, 9));
    LAUNCH(kernel, tenon_items(9), 3, at, y);
    assert_ok(tenon_download(stream, found, slice_of(y, at, 9), 9));
    assert_ok(tenon_sync(stream));
    assert_memory_equal(found, "\1\2\3\4\5\6\7\10\11", 9);
}

static void subscripts_reach_the_end_of_a_huge_buffer(void **state)
{
    (void)state;
    const int64_t count = (int64_t)INT32_MAX + 100;
    tenon_buffer y;
    const tenon_status status = tenon_alloc(stream, "y", TENON_U8, count, &y);
    if (status == TENON_ERROR_OUT_OF_MEMORY)
        skip();
    assert_ok(status);
    expect_stamp(slice_of(y, 100, INT32_MAX), INT32_MAX - 9);
    assert_has_used("stamp", "the variant");
    expect_stamp(y, count - 9);
    assert_has_used("stamp", "the plain entry: its loop or a buffer is too large");
    assert_ok(tenon_free(stream, y));
}

static void reductions_take_each_element_once(void **state)
{
    (void)state;
    int32_t host[ROOM];
    uint64_t seed = 1;
    for (int i = 0; i < ROOM; ++i)
        host[i] = (int32_t)(support_random(&seed) % 1000) + i;
    const tenon_buffer x = support_upload(stream, "x", TENON_I32, ROOM, host);
    tenon_kernel *line = kernel_named("line_sum"), *tiled = kernel_named("tiled_sum");
    for (size_t each = 0; each < 2 * COUNT_OF(lengths); ++each) {
        const int64_t n = lengths[each / 2], hint = each % 2 ? 1 : 5000;
        int64_t sum = 0, found = -1, found_in_tiles = -1;
        int32_t most = INT32_MIN, found_most = 0;
        for (int64_t i = 0; i < n; ++i) {
            sum += host[i];
            most = host[i] > most ? host[i] : most;
        }
        LAUNCH(line, tenon_items(hint), n, x, &found, &found_most);
        LAUNCH(tiled, tenon_groups(1 + hint / 300, 300), n, x, &found_in_tiles);
        assert_int_equal(found, sum);
        assert_int_equal(found_most, most);
        assert_int_equal(found_in_tiles, sum);
    }
    assert_has_used("line_sum", "the variant");
    assert_has_used("tiled_sum", "the variant");
    assert_ok(tenon_free(stream, x));
}

/* What window_sum gives: the sum of consecutive numbers. */
static int64_t series(int64_t first, int64_t last, int64_t height)
{
    const int64_t count = last > first && height > 0 ? (last - first) * height : 0;
    return count * first + (int64_t)((uint64_t)count * (uint64_t)(count - 1) / 2);
}

/* On a GPU, the last two have more than 2^31 indices. */
static void a_box_may_be_reduced(void **state)
{
    (void)state;
    const int64_t sizes[][2] = {{0, 9},     {9, -1},   {1, 1},         {2, 70001},
                                {70001, 2}, {257, 33}, {65537, 40001}, {3000000019, 1}};
    const bool is_slow = tenon_device_describe(device)->kind == TENON_DEVICE_CPU;
    tenon_kernel *kernel = kernel_named("window_sum");
    for (size_t i = 0; i < COUNT_OF(sizes) - (is_slow ? 2 : 0); ++i) {
        int64_t found = -1;
        LAUNCH(kernel, tenon_items(1 << 20), 5, 5 + sizes[i][0], sizes[i][1], &found);
        assert_int_equal(found, series(5, 5 + sizes[i][0], sizes[i][1]));
    }
    assert_has_used("window_sum", "the variant");
}

/* It shrinks, grows past its range, passes what the variant can serve, and comes back. */
static void a_graph_follows_its_extents(void **state)
{
    (void)state;
    const int64_t windows[][2] = {
        {0, 2000},        {0, 1},    {0, ROOM},           {9, 2},   {WIDE, WIDE + 5000},
        {WIDE, WIDE + 3}, {7, 1032}, {-WIDE, 300 - WIDE}, {0, 2000}};
    int32_t expected[ROOM] = {0};
    const tenon_buffer y = make_zeros();
    const tenon_buffer total = support_upload(stream, "total", TENON_I64, 1, &(int64_t){0});
    tenon_kernel *window = kernel_named("window"), *sum = kernel_named("window_sum");
    tenon_graph *graph = NULL;
    assert_ok(tenon_graph_begin(stream));
    LAUNCH(window, tenon_items(2000), 0, 2000, y);
    LAUNCH(sum, tenon_items(6000), 0, 2000, 3, total);
    assert_ok(tenon_graph_end(stream, &graph));
    for (size_t i = 0; i < COUNT_OF(windows); ++i) {
        const int64_t first = windows[i][0], last = windows[i][1];
        int64_t found = -1;
        /* The window is empty between the changes, so that it never passes the buffer. */
        assert_ok(tenon_graph_set(graph, NULL, "last", TENON_ARG(-2 * WIDE)));
        assert_ok(tenon_graph_set(graph, NULL, "first", TENON_ARG(first)));
        assert_ok(tenon_graph_set(graph, NULL, "last", TENON_ARG(last)));
        assert_ok(tenon_graph_replay(stream, graph));
        assert_ok(tenon_download(stream, &found, total, sizeof found));
        assert_ok(tenon_sync(stream));
        assert_int_equal(found, series(first, last, 3));
        add_window(expected, first, last);
    }
    assert_ok(tenon_graph_destroy(graph));
    assert_ok(tenon_free(stream, total));
    expect_and_free(y, expected, "replays");
}

/* These are not in the plugin, which Tenon 1.0 would then refuse. */
static tenon_kernel *kernel_with_messages(const char *name)
{
    static const char source[] =
        "#include <tenon/kernel.h>\n"
        "TN_KERNEL(asserting, (int64_t nx, int64_t ny, int64_t bad)) {\n"
        "    TN_FOR_2D(i, j, nx, ny) tn_assert(j * nx + i != bad);\n"
        "}\n"
        "TN_KERNEL(asserting_tiles, (int64_t n, int64_t bad)) {\n"
        "    TN_GROUPS(g, (n + 299) / 300)\n"
        "        TN_ITEMS(i, tn_min(300, n - 300 * g)) tn_assert(300 * g + i != bad);\n"
        "}\n"
        "TN_KERNEL(printing, (int64_t n)) {\n"
        "    tn_printf(\"[start]\");\n"
        "    TN_FOR(i, n) if (i % 1000 == 999) tn_printf(\"[%d]\", i);\n"
        "}\n";
    static tenon_module *compiled;
    if (!compiled)
        assert_ok(tenon_module_compile(device, source, NULL, &compiled));
    return support_kernel(compiled, name);
}

/* A fault sticks to its stream, so each try has one of its own. */
static void expect_assertions(int64_t bad, tenon_status expected)
{
    tenon_kernel *plane = kernel_with_messages("asserting");
    tenon_kernel *tiles = kernel_with_messages("asserting_tiles");
    for (int is_tiled = 0; is_tiled < 2; ++is_tiled) {
        assert_ok(tenon_stream_create(device, &stream));
        if (is_tiled)
            LAUNCH(tiles, tenon_groups(4, 300), 1001, bad);
        else
            LAUNCH(plane, tenon_items(1001), 77, 13, bad);
        assert_int_equal(tenon_sync(stream), expected);
        if (expected != TENON_OK)
            assert_contains(tenon_last_error(), "!= bad) failed in asserting");
        (void)tenon_stream_destroy(stream);
    }
    stream = tenon_device_stream(device);
}

static void an_assertion_fails_only_for_an_index_of_the_loop(void **state)
{
    (void)state;
    expect_assertions(1001, TENON_OK);
    expect_assertions(1000, TENON_ERROR_DEVICE_FAULT);
    assert_has_used("asserting", "the variant");
    assert_has_used("asserting_tiles", "the variant");
}

static void each_message_is_printed_once(void **state)
{
    (void)state;
    char printed[256] = "";
    tenon_kernel *kernel = kernel_with_messages("printing");
    FILE *kept = tmpfile();
    assert_non_null(kept);
    assert_int_equal(fflush(stdout), 0);
    const int standard_output = dup(STDOUT_FILENO);
    LAUNCH(kernel, tenon_items(2999), 2999);
    (void)dup2(fileno(kept), STDOUT_FILENO);
    const tenon_status status = tenon_sync(stream);
    (void)fflush(stdout);
    (void)dup2(standard_output, STDOUT_FILENO);
    (void)close(standard_output);
    assert_ok(status);
    assert_int_equal(pread(fileno(kept), printed, sizeof printed - 1, 0),
                     strlen("[start][999][1999]"));
    assert_contains(printed, "[start]");
    assert_contains(printed, "[999]");
    assert_contains(printed, "[1999]");
    assert_has_used("printing", "the variant");
    (void)fclose(kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extents_may_be_members_of_a_struct),
        cmocka_unit_test(an_extent_may_come_from_a_buffer),
        cmocka_unit_test(a_kernel_reads_what_it_wrote_through_another_parameter),
        cmocka_unit_test(arguments_keep_all_their_bits),
        cmocka_unit_test(subscripts_reach_the_end_of_a_huge_buffer),
        cmocka_unit_test(reductions_take_each_element_once),
        cmocka_unit_test(a_box_may_be_reduced),
        cmocka_unit_test(a_graph_follows_its_extents),
        cmocka_unit_test(an_assertion_fails_only_for_an_index_of_the_loop),
        cmocka_unit_test(each_message_is_printed_once),
    };
    open_with_variants();
    return cmocka_run_group_tests(tests, load_kernels, close_device);
}
