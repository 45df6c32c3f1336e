/* The ranges that reach NVTX and ROCTx. The build defines the PROFILER library's path. */
#include "fakes/fake_profiler.h"
#include "fixture.h"

#include <stdlib.h>

#define TOOL_VARIABLE (IS_CUDA ? "NVTX_INJECTION64_PATH" : "ROCP_TOOL_LIBRARIES")

static tenon_device *device;
static tenon_stream *stream;
static tenon_buffer y;

static void open_device(void)
{
    device = open_gpu(0);
    stream = tenon_device_stream(device);
    assert_ok(tenon_alloc(stream, "y", TENON_F64, 1, &y));
    fake_ranges[0] = '\0';
}

static void launch_in(const char *section)
{
    assert_ok(tenon_graph_section(stream, section));
    assert_ok(TENON_LAUNCH(stream, mixed_kernel(device), tenon_items(1), 0, 0, y, 0));
}

static void nothing_is_sent_unless_a_tool_listens(void **state)
{
    (void)state;
    unsetenv(TOOL_VARIABLE);
    open_device();
    launch_in("kick");
    assert_ok(tenon_device_close(device));
    assert_string_equal(fake_ranges, "");
}

static void launches_lie_within_their_sections(void **state)
{
    (void)state;
    setenv(TOOL_VARIABLE, PROFILER, 1);
    open_device();
    launch_in("kick");
    launch_in(NULL);
    launch_in("100%s");
    assert_ok(tenon_device_close(device));
    assert_string_equal(fake_ranges, "(kick (recorded.mixed r) k) (recorded.mixed r) "
                                     "(100%s (recorded.mixed r) 1) ");
}

static void a_replay_by_steps_shows_the_sections(void **state)
{
    (void)state;
    tenon_graph *graph = NULL;
    setenv(TOOL_VARIABLE, PROFILER, 1);
    setenv("TENON_SYNC", "1", 1);
    open_device();
    unsetenv("TENON_SYNC");
    assert_ok(tenon_graph_begin(stream));
    launch_in("kick");
    launch_in("drift");
    assert_ok(tenon_graph_end(stream, &graph));
    assert_string_equal(fake_ranges, "");
    assert_ok(tenon_graph_replay(stream, graph));
    assert_string_equal(fake_ranges, "(kick (recorded.mixed r) k) (drift (recorded.mixed r) d) ");
    assert_ok(tenon_device_close(device));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(nothing_is_sent_unless_a_tool_listens),
        ON_FAKE_MACHINE(launches_lie_within_their_sections),
        ON_FAKE_MACHINE(a_replay_by_steps_shows_the_sections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
