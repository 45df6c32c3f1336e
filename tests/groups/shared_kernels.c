/* Arrays that a launch sizes, on a device: what builds, what is refused, and what is reported. */
#include "compile/fixture.h"

#include <tenon/kernel.h>

TN_STRUCT(shape, (int16_t extent[2];));

enum {
    N = 37
};

static void every_form_gives_the_same(void **state)
{
    (void)state;
    static const char *const names[] = {"mixed", "jumping", "scoped", "cooperating"};
    tenon_stream *stream = tenon_device_stream(device);
    tenon_module *forms = support_load(device, "shared_forms");
    const shape extents = {{0, N}};
    for (size_t k = 0; k < COUNT_OF(names); ++k) {
        int32_t found[N] = {0};
        const tenon_buffer y = support_upload(stream, "y", TENON_I32, N, found);
        assert_ok(TENON_LAUNCH(stream, support_kernel(forms, names[k]), tenon_groups(1, 16), N,
                               TENON_STRUCT_ARG(shape, &extents), y));
        assert_ok(tenon_download(stream, found, y, sizeof found));
        for (int i = 0; i < N; ++i)
            assert_int_equal(found[i], N - 1 - i);
    }
}

#define WITH(declarations)                                                                 \
    PREFIX "TN_KERNEL(k, (int64_t n, int64_t at, TN_GLOBAL int32_t *y))\n{\n" declarations \
           "\nTN_GROUPS(g, 1) TN_ITEMS(i, 1) { a[at] = 1; y[i] = a[at]; }\n}\n"

static void what_cannot_be_sized_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {WITH("TN_SHARED int32_t a[y[0]];"), "needs \"y[0]\""},
        {WITH("n += 2; TN_SHARED int32_t a[n];"), "needs \"n\""},
        {WITH("int64_t m = n; ++m; TN_SHARED int32_t a[m];"), "needs \"m\""},
        {WITH("TN_SHARED int32_t a[4], b[2][n];"), "only the first extent"},
        {WITH("TN_SHARED int32_t a[4], *b[n];"), "elements must be numbers"},
        {WITH("TN_SHARED _Alignas(64) int32_t a[n];"), "aligned to 16 bytes"},
        {WITH("TN_SHARED int32_t a[n]; at = sizeof a;"), "sizeof cannot take the whole"},
        {WITH("TN_SHARED int32_t a[n]; (void)&a;"), "& cannot take the whole"},
        {WITH("typedef struct __attribute__((packed)) { int8_t c; int32_t w; } odd; "
              "TN_SHARED odd b[n]; TN_SHARED int32_t a[4];"),
         "change their layout"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_fails(compile(cases[i][0], NULL), TENON_ERROR_COMPILE, cases[i][1]);
}

static tenon_status launch(int64_t n, int64_t at)
{
    tenon_stream *stream = NULL;
    assert_ok(tenon_stream_create(device, &stream));
    const tenon_buffer y = support_upload(stream, "y", TENON_I32, 1, &(int32_t){0});
    const tenon_status status =
        TENON_LAUNCH(stream, support_kernel(module, "k"), tenon_groups(1, 1), n, at, y);
    if (status == TENON_OK)
        return tenon_stream_destroy(stream);
    return status;
}

static void a_size_that_is_out_of_range_is_explained(void **state)
{
    (void)state;
    assert_ok(compile(WITH("TN_SHARED int32_t a[n * n * n - 8], b[100 / n];"), NULL));
    assert_ok(launch(3, 18));
    assert_fails(launch(2, 0), TENON_ERROR_SIGNATURE, "at least 1", ":4: a[", "the extent 0",
                 "n = 2");
    assert_fails(launch(1, 0), TENON_ERROR_SIGNATURE, "the extent -7");
    assert_fails(launch(INT64_MAX, 0), TENON_ERROR_SIGNATURE, "out of range");
    assert_ok(compile(WITH("TN_SHARED int32_t a[n];"), NULL));
    /* In 32 and in 64 bits, these would be 4 bytes. */
    assert_fails(launch((1LL << 30) + 1, 0), TENON_ERROR_UNSUPPORTED, "takes 4294967300 bytes");
    assert_fails(launch((1LL << 62) + 1, 0), TENON_ERROR_UNSUPPORTED, "needs over");
}

static void the_sanitizer_holds_accesses_to_the_launchs_size(void **state)
{
    (void)state;
    if (strcmp(tenon_device_describe(device)->backend, "sanitizer") != 0)
        skip();
    assert_ok(compile(WITH("TN_SHARED int32_t before[n], a[n], after[n];"), NULL));
    assert_ok(launch(5000, 4999));
    assert_fails(launch(5, 5), TENON_ERROR_DEVICE_FAULT, " a[5]", "array of 5 elements");
    assert_fails(launch(5, -1), TENON_ERROR_DEVICE_FAULT, " a[-1]");
    assert_ok(compile(WITH("TN_SHARED int32_t a[9], b[n][2]; "
                           "TN_GROUPS(g, 1) TN_ITEMS(i, 1) y[i] = b[at][1];"),
                      NULL));
    assert_fails(launch(5, 3), TENON_ERROR_DEVICE_FAULT, " b[3][1]", "unwritten");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same),
        cmocka_unit_test(what_cannot_be_sized_is_refused),
        cmocka_unit_test(a_size_that_is_out_of_range_is_explained),
        cmocka_unit_test(the_sanitizer_holds_accesses_to_the_launchs_size),
    };
    device = support_open();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    /* The sanitizer's streams still have their faults. */
    (void)tenon_device_close(device);
    return failures;
}
