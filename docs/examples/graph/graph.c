/* Records one leapfrog step of falling bodies, and replays it with a time step that changes. Given
 * a path, it also writes the graph there for Graphviz. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

static void check(tenon_status status)
{
    if (status != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    const int64_t n = 1;
    const tenon_range all = tenon_items(n);
    tenon_device *device;
    tenon_module *falling;
    tenon_kernel *advance;
    tenon_buffer x, v, g;
    check(tenon_device_open(NULL, &device));
    tenon_stream *stream = tenon_device_stream(device);
    check(tenon_module_load(device, "falling", &falling));
    check(tenon_kernel_get(falling, "advance", &advance));
    check(tenon_alloc_filled(stream, "depth", TENON_F32, n, TENON_ARG(0), &x));
    check(tenon_alloc_filled(stream, "speed", TENON_F32, n, TENON_ARG(0), &v));
    check(tenon_alloc_filled(stream, "gravity", TENON_F32, n, TENON_ARG(10), &g));

    tenon_graph *step;
    check(tenon_graph_begin(stream));
    check(tenon_graph_section(stream, "kick"));
    check(TENON_LAUNCH(stream, advance, all, n, 0.0, g, v));
    check(tenon_graph_section(stream, "drift"));
    check(TENON_LAUNCH(stream, advance, all, n, 0.0, v, x));
    check(tenon_graph_section(stream, "kick"));
    check(TENON_LAUNCH(stream, advance, all, n, 0.0, g, v));
    check(tenon_graph_end(stream, &step));

    for (int i = 1; i <= 4; ++i) {
        const double dt = 0.5 * i;
        check(tenon_graph_set(step, "kick", "dt", TENON_ARG(dt / 2)));
        check(tenon_graph_set(step, "drift", "dt", TENON_ARG(dt)));
        check(tenon_graph_replay(stream, step));
    }

    float depth;
    check(tenon_download(stream, &depth, x, sizeof depth));
    if (argc > 1)
        check(tenon_graph_export(step, argv[1]));
    check(tenon_device_close(device));
    printf("after 5 s the body has fallen %g m\n", depth);
    return depth == 0.5F * 10 * 5 * 5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
