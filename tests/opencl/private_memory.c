/* Estimating a kernel's private memory from its text, and running one that has much. */
#include "private_memory.h"
#include "compile/fixture.h"

#include <math.h>
#include <stdio.h>

enum {
    ITEMS = 4096
};

static double estimate(const char *before, const char *body)
{
    char source[1024];
    snprintf(source, sizeof source, "%s\n__kernel void k(__global int *p) {\n# 3 \"[9]\"\n%s }",
             before, body);
    names *functions = private_memory_read(source);
    assert_non_null(functions);
    const double bytes = private_memory_bytes(functions, "k");
    private_memory_release(functions);
    return bytes;
}

static void arrays_are_found_however_they_are_declared(void **state)
{
    (void)state;
    static const struct {
        const char *before, *body;
        int bytes;
    } cases[] = {
        {"", "int a[1000]; p[5000] = 2 * a[999];", 4000},
        {"", "double a[10][20], *q = a[0], b[100] = {1, 2};", 2400},
        {"", "for (;;) { if (*p) { unsigned long int a[100]; } }", 800},
        {"", "int (a)[100], ((b)[10])[20], (*q)[9000];", 1200},
        {"", "int a[] = {1, [998] = 2, 3};", 4000},
        {"", "float3 a[100]; const __global int *b[100];", 2400},
        {"", "__local int a[1000]; int small[4];", 0},
        {"enum { A = 99, B };", "char a[(B << 2) + (int)sizeof(double) * (A < B ? 10 : 1)];", 480},
        {"enum { N = 500 };", "{ const int N = 1; } const int m = N * 2; char a[m];", 1000},
        {"typedef int row[100]; typedef struct { row r[2]; long n; } box;", "box a, b[2];", 2424},
        {"struct s { int a[100]; };", "struct s one; __typeof__(one) two;", 800},
        {"static inline __attribute__((unused)) int f(int n) { int a[100]; return a[n]; }"
         "int unused(void) { int a[9000]; }",
         "int x = f(1); p[f(2)] = x;", 800},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        const double found = estimate(cases[i].before, cases[i].body);
        if (found != cases[i].bytes)
            fail_msg("%s takes %d bytes, not %g", cases[i].body, cases[i].bytes, found);
    }
    assert_true(isnan(estimate("", "int a[__builtin_popcount(7)];")));
}

static void compile_with(const char *length)
{
    assert_ok(compile(PREFIX "TN_KERNEL(pick, (int64_t n, TN_GLOBAL int32_t *out))\n"
                             "{\n"
                             "    TN_FOR(i, n) {\n"
                             "        int32_t array[N];\n"
                             "        for (int j = 0; j < N; ++j) array[j] = j + (int32_t)i;\n"
                             "        out[i] = array[out[i]];\n"
                             "    }\n"
                             "}\n",
                      OPTIONS(.defines = LIST(length))));
}

static void a_private_array_of_40_kilobytes_works(void **state)
{
    (void)state;
    static int32_t out[ITEMS];
    for (int i = 0; i < ITEMS; ++i)
        out[i] = 2 * i;
    compile_with("N=10000");
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer buffer = support_upload(stream, "out", TENON_I32, ITEMS, out);
    assert_ok(
        TENON_LAUNCH(stream, support_kernel(module, "pick"), tenon_items(ITEMS), ITEMS, buffer));
    assert_ok(tenon_download(stream, out, buffer, sizeof out));
    for (int i = 0; i < ITEMS; ++i)
        assert_int_equal(out[i], 3 * i);
}

static void pocl_refuses_an_array_that_its_stack_cannot_hold(void **state)
{
    (void)state;
    const char *device_name = tenon_device_describe(device)->name;
    if (!strstr(device_name, "pthread-") && !strstr(device_name, "cpu-"))
        skip();
    compile_with("N=(1 << 28)");
    tenon_kernel *kernel;
    assert_fails(tenon_kernel_get(module, "pick", &kernel), TENON_ERROR_UNSUPPORTED, "pick",
                 "1073741824 bytes of private memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_are_found_however_they_are_declared),
        cmocka_unit_test(a_private_array_of_40_kilobytes_works),
        cmocka_unit_test(pocl_refuses_an_array_that_its_stack_cannot_hold),
    };
    setenv("TENON_BACKEND", "opencl", 1);
    device = support_open();
    return close_after(cmocka_run_group_tests(tests, NULL, NULL));
}
