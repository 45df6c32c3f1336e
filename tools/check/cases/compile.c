/* Kernels that are compiled at run time, which must behave as those of a plugin do. */
#include "case.h"

#include <string.h>

#define PREFIX "#include <tenon/kernel.h>\n"

static tenon_status try_compiling(check_run *run, const char *source, tenon_compile_options options,
                                  tenon_module **module)
{
    options.size_bytes = sizeof options;
    const tenon_status status = tenon_module_compile(run->device, source, &options, module);
    if (status == TENON_ERROR_UNSUPPORTED)
        check_unsupported(run, "%s", tenon_last_error());
    return status;
}

static tenon_kernel *kernel_of(check_run *run, tenon_module *module, const char *name)
{
    tenon_kernel *kernel = NULL;
    CHECK_OK(run, tenon_kernel_get(module, name, &kernel));
    return kernel;
}

/* The second module comes from the cache, where there is one. */
static void defines_and_headers(check_run *run)
{
    static const char source[] =
        PREFIX "#include \"rule.h\"\n"
               "TN_KERNEL(apply, (int64_t n, TN_GLOBAL uint32_t *x, TN_RESULT(uint32_t) total))\n"
               "{\n"
               "    uint32_t sum = 0;\n"
               "    TN_FOR(i, n) sum += x[i] = rule(x[i]);\n"
               "    tn_reduce_sum(total, sum);\n"
               "}\n";
    const tenon_compile_options options = {
        .defines = (const char *[]){"FACTOR=3", NULL},
        .headers = (const tenon_header[]){
            {"rule.h", "TN_FN uint32_t rule(uint32_t x) { return FACTOR * x + 1; }"},
            {NULL, NULL}}};
    const int64_t count = check_size(run, 100003, 103);
    uint32_t *values = check_noise(run, (size_t)count * sizeof *values);
    const tenon_buffer x = check_buffer(run, TENON_U32, count, values);
    for (int round = 0; round < 2; ++round) {
        tenon_module *module = NULL;
        uint32_t total = 0, expected = 0;
        CHECK_OK(run, try_compiling(run, source, options, &module));
        tenon_kernel *apply = kernel_of(run, module, "apply");
        CHECK_REFUSED(run, TENON_LAUNCH(run->stream, apply, tenon_items(count), 0.5, x, &total),
                      TENON_ERROR_SIGNATURE);
        CHECK_LAUNCH(run, apply, tenon_items(count), count, x, &total);
        for (int64_t i = 0; i < count; ++i)
            expected += values[i] = 3 * values[i] + 1;
        check_holds(run, x, values, "values after the rule");
        CHECK_THAT(run, total == expected, "the sum is %u, not %u", total, expected);
        CHECK_OK(run, tenon_module_unload(module));
    }
}

/* With a = 1 + 2^-12, a * a - (1 + 2^-11) is 2^-24 if fused, and 0 if the product is rounded. */
static void complex_and_no_contraction(check_run *run)
{
    static const char source[] =
        PREFIX "TN_KERNEL(mixed, (float a, float b, TN_GLOBAL tn_c64 *z))\n"
               "{\n"
               "    TN_FOR(i, 1) { z[0] = tn_mul(z[0], z[1]); z[1].re = a * a - b; }\n"
               "}\n";
    const float before[] = {1, 2, 3, 4}, after[] = {-5, 10, 0, 4};
    const tenon_buffer z = check_buffer(run, TENON_C64, 2, before);
    tenon_module *module = NULL;
    CHECK_OK(run,
             try_compiling(run, source, (tenon_compile_options){.no_contraction = 1}, &module));
    CHECK_LAUNCH(run, kernel_of(run, module, "mixed"), tenon_items(1), 1 + 0x1p-12F, 1 + 0x1p-11F,
                 z);
    check_holds(run, z, after, "a complex product and an unfused difference");
    CHECK_OK(run, tenon_module_unload(module));
}

static void errors_name_the_line(check_run *run)
{
    static const char source[] = PREFIX "TN_KERNEL(broken, (TN_GLOBAL float *x))\n"
                                        "{\n"
                                        "    TN_FOR(i, 1) x[i] = undeclared;\n"
                                        "}\n";
    tenon_module *module = NULL;
    CHECK_REFUSED(run, try_compiling(run, source, (tenon_compile_options){.name = "mine"}, &module),
                  TENON_ERROR_COMPILE);
    const char *message = tenon_last_error();
    CHECK_THAT(run, strstr(message, "mine:4") || strstr(message, "mine(4)"),
               "the message does not name line 4 of \"mine\": %s", message);
}

static const check_case cases[] = {
    {"defines_and_headers", defines_and_headers, 0, 0},
    {"complex_and_no_contraction", complex_and_no_contraction, 0, 0},
    {"errors_name_the_line", errors_name_the_line, 0, 0},
};

CHECK_TOPIC("compile", cases)
