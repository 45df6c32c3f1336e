/* The requirements of a plugin's kernels. tests/compile/extents.c has what is inferred from what.
 */
#include "support/support.h"

#include <tenon/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 12
};

static tenon_device *device;
static tenon_stream *stream;
static tenon_module *module;
static tenon_buffer x, y, sum;

static int set_up(void **state)
{
    (void)state;
    module = support_load(device, "required");
    assert_ok(tenon_stream_create(device, &stream));
    assert_ok(tenon_alloc_filled(stream, "speeds", TENON_F32, COUNT, TENON_ARG(1), &x));
    assert_ok(tenon_alloc_filled(stream, "places", TENON_F32, COUNT + 1, TENON_ARG(0), &y));
    assert_ok(tenon_alloc(stream, "sum", TENON_F32, 1, &sum));
    return 0;
}

static float first_of(tenon_buffer buffer)
{
    float values[COUNT + 1];
    assert_ok(tenon_download(stream, values, buffer, buffer.count * sizeof *values));
    return values[0];
}

static void a_count_past_a_buffer_runs_nothing(void **state)
{
    (void)state;
    tenon_kernel *axpy = support_kernel(module, "axpy");
    assert_fails(TENON_LAUNCH(stream, axpy, tenon_items(1), COUNT + 1, 2, x, y),
                 TENON_ERROR_SIGNATURE, "kernel \"axpy\"", "argument 3, \"x\"",
                 "\"speeds\" has 12 elements", "at least 13", "required.tn.c:7", "n = 13");
    assert_ok(TENON_LAUNCH(stream, axpy, tenon_items(0), COUNT + 1, 2, x, y));
    assert_ok(TENON_LAUNCH(stream, axpy, tenon_items(1), -1, 2, x, y));
    assert_true(first_of(y) == 0);
    assert_ok(TENON_LAUNCH(stream, axpy, tenon_items(1), COUNT, 2, x, y));
    assert_true(first_of(y) == 2);
}

static void a_reduction_is_checked_even_with_an_empty_range(void **state)
{
    (void)state;
    assert_fails(
        TENON_LAUNCH(stream, support_kernel(module, "total"), tenon_items(0), sum, 65536, 65536, x),
        TENON_ERROR_SIGNATURE, "at least 4294967296", "required.tn.c:12: it declares");
}

static void a_graph_checks_each_change_and_keeps_its_arguments(void **state)
{
    (void)state;
    tenon_graph *graph = NULL;
    assert_ok(tenon_graph_begin(stream));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "total"), tenon_items(6), sum, 2, 3, y));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "total"), tenon_items(6), sum, 2, 3, x));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_fails(tenon_graph_set(graph, NULL, "ny", TENON_ARG(7)), TENON_ERROR_SIGNATURE,
                 "\"places\" has 13 elements", "at least 14", "nx = 2, ny = 7");
    assert_ok(tenon_graph_set(graph, NULL, "nx", TENON_ARG(1)));
    assert_fails(tenon_graph_set(graph, NULL, "ny", TENON_ARG(13)), TENON_ERROR_SIGNATURE,
                 "\"speeds\" has 12 elements");
    assert_ok(tenon_graph_set(graph, NULL, "nx", TENON_ARG(4)));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_true(first_of(sum) == 6);
    assert_ok(tenon_graph_destroy(graph));
}

static bool is_overridden(void)
{
    return strcmp(tenon_device_describe(device)->backend, "cpu") == 0;
}

static void an_override_keeps_only_what_was_declared(void **state)
{
    (void)state;
    if (!is_overridden())
        skip();
    tenon_kernel *replaced = support_kernel(module, "replaced");
    assert_ok(TENON_LAUNCH(stream, replaced, tenon_items(1), COUNT, sum, y));
    assert_fails(TENON_LAUNCH(stream, replaced, tenon_items(1), COUNT + 1, y, x),
                 TENON_ERROR_SIGNATURE, "\"y\"", "required.tn.c:21");
}

static void inspect_shows_them(void **state)
{
    (void)state;
    static char output[1 << 14];
    const char *path = tenon_module_describe(module)->path;
    assert_int_equal(support_run_tenon((const char *[]){"tenon", "inspect", path, NULL}, NULL,
                                       output, output, sizeof output),
                     0);
    assert_contains(output, "tn_count(x) >= n if n > 0  (inferred at required.tn.c:7)\n");
    assert_contains(output, "tn_count(u) >= nx * ny  (declared at required.tn.c:12)\n");
    assert_true(!is_overridden() || !strstr(output, "tn_count(work)"));
    assert_int_equal(support_run_tenon((const char *[]){"tenon", "inspect", "--json", path, NULL},
                                       NULL, output, output, sizeof output),
                     0);
    assert_contains(output, "\"condition\": \"tn_count(u) >= nx * ny\",");
}

static void a_damaged_requirement_is_refused(void **state)
{
    (void)state;
    static char bytes[1 << 22];
    char path[4096];
    FILE *file = fopen(tenon_module_describe(module)->path, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    char *found = memmem(bytes, size, "nx * ny @", 9);
    assert_non_null(found);
    found[3] = '+';
    snprintf(path, sizeof path, "%s/damaged.so", support_folder());
    file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    const tenon_inspection *report = NULL;
    assert_fails(tenon_inspect(path, &report), TENON_ERROR_BAD_PLUGIN, "does not match its digest");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_past_a_buffer_runs_nothing),
        cmocka_unit_test(a_reduction_is_checked_even_with_an_empty_range),
        cmocka_unit_test(a_graph_checks_each_change_and_keeps_its_arguments),
        cmocka_unit_test(an_override_keeps_only_what_was_declared),
        cmocka_unit_test(inspect_shows_them),
        cmocka_unit_test(a_damaged_requirement_is_refused),
    };
    device = support_open();
    const int failures = cmocka_run_group_tests(tests, set_up, NULL);
    return tenon_device_close(device) == TENON_OK ? failures : 1;
}
