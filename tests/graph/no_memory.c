/* Each of the host allocations of a graph fails in turn. The sanitizer's build finds any leak. */
#include "workout.h"

#include <stdlib.h>

static int countdown;

#define WRAP(type, name, parameters, arguments)                                \
    type __real_##name parameters;                                             \
    type __wrap_##name parameters                                              \
    {                                                                          \
        return countdown && --countdown == 0 ? NULL : __real_##name arguments; \
    }
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *old, size_t size), (old, size))
WRAP(char *, strdup, (const char *string), (string))

static void a_failed_allocation_gives_an_error_and_never_a_partial_graph(void **state)
{
    (void)state;
    int failing = 0;
    for (bool reached = true; reached;) {
        device = support_open();
        stream = tenon_device_stream(device);
        const struct workout work = workout_prepare();
        tenon_graph *graph = NULL;
        countdown = ++failing;
        const tenon_status status = workout_run(&work, &graph);
        reached = countdown == 0;
        countdown = 0;
        assert_int_equal(status != TENON_OK, reached);
        assert_false(tenon_graph_is_recording(stream));
        assert_ok(tenon_graph_destroy(graph));
        assert_int_equal(last_of(work.y), reached ? 0 : 22);
        assert_int_equal(live_bytes(), sizeof(int32_t));
        assert_ok(tenon_device_close(device));
    }
    assert_true(failing > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_gives_an_error_and_never_a_partial_graph),
    };
    setenv("TENON_PLUGIN_PATH", support_path("lib/tenon"), 1);
    setenv("TENON_BACKEND", "cpu", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
