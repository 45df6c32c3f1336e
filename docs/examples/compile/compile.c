/* Compiles a kernel round a formula that is known only at run time, and checks what it computes. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

static const char source[] = "#include <tenon/kernel.h>\n"
                             "TN_KERNEL(tabulate, (int64_t n, TN_GLOBAL float *y))\n"
                             "{\n"
                             "    TN_FOR(i, n) y[i] = FORMULA((float)i);\n"
                             "}\n";

static void check(tenon_status status)
{
    if (status != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    tenon_device *device;
    check(tenon_device_open(NULL, &device));

    const char *defines[] = {"FORMULA(x)=(x * x + 1)", NULL};
    const tenon_compile_options options = {
        .size_bytes = sizeof options, .name = "table", .defines = defines};
    tenon_module *module;
    tenon_kernel *tabulate;
    check(tenon_module_compile(device, source, &options, &module));
    check(tenon_kernel_get(module, "tabulate", &tabulate));

    float table[4];
    tenon_buffer y;
    tenon_origin origin;
    tenon_stream *stream = tenon_device_stream(device);
    check(tenon_alloc(stream, "y", TENON_F32, 4, &y));
    check(TENON_LAUNCH(stream, tabulate, tenon_items(4), 4, y));
    check(tenon_download(stream, table, y, sizeof table));
    check(tenon_module_origin(module, &origin));
    printf("%g %g %g %g, from the %s\n", table[0], table[1], table[2], table[3],
           origin == TENON_ORIGIN_CACHE ? "cache" : "compiler");

    check(tenon_device_close(device));
    return table[0] == 1 && table[3] == 10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
