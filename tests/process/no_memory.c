/* Fails each of Tenon's host allocations in turn, during a tour of the API. */
#include "compile/fixture.h"
#include "process/child.h"
#include "process/scarcity.h"

#include <tenon/fv.h>
#include <tenon/vec.h>

#include <string.h>

enum {
    NEVER = 1000000000,
    TOUR_WAS_SHORTER = 9
};

#define STEP(call)                          \
    do {                                    \
        const tenon_status status = (call); \
        if (status != TENON_OK)             \
            return status;                  \
    } while (0)

/* Swaps the two elements of `x` on their way to pinned memory, and back on their way in. */
static tenon_status mirror_twice(tenon_stream *stream, tenon_buffer x)
{
    const tn_layout forward = {.rank = 1, .count = 2, .extent = {2}, .stride = {1}};
    const tn_layout backward = {.rank = 1, .count = 2, .first = 1, .extent = {2}, .stride = {-1}};
    void *pinned = NULL;
    STEP(tenon_pinned_alloc(device, 8, &pinned));
    STEP(tenon_array_download_async(stream, pinned, &backward, x, &forward, 8));
    STEP(tenon_array_upload(stream, x, &forward, pinned, &backward, 8));
    return tenon_pinned_free(device, pinned);
}

static tenon_status use_core(void)
{
    tenon_stream *stream = NULL;
    tenon_event *event = NULL;
    tenon_kernel *visit = NULL, *sum = NULL;
    tenon_buffer x;
    int32_t found[2] = {0};
    uint64_t total = 0, count = 0;
    STEP(tenon_stream_create(device, &stream));
    STEP(tenon_event_create(device, &event));
    STEP(tenon_module_load_from(device, support_path("lib/tenon-tests"), "probes", &module));
    STEP(tenon_kernel_get(module, "visit", &visit));
    STEP(tenon_kernel_get(module, "sum_indices", &sum));
    STEP(tenon_alloc_filled(stream, "x", TENON_I32, 2, TENON_ARG(40), &x));
    STEP(TENON_LAUNCH(stream, visit, tenon_items(1), 2, x));
    STEP(TENON_LAUNCH(stream, sum, tenon_items(1), 5, &total, &count));
    STEP(mirror_twice(stream, x));
    STEP(tenon_event_record(stream, event));
    STEP(tenon_download(stream, found, x, sizeof found));
    assert_true(found[0] == 41 && found[1] == 41 && total == 10);
    return tenon_free(stream, x);
}

/* Both of these reductions take a temporary. */
static tenon_status use_vec(void)
{
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer x, dots;
    double found[2] = {0};
    STEP(tenon_alloc_filled(stream, "x", TENON_F64, 2, TENON_ARG(3), &x));
    STEP(tenon_alloc(stream, "dots", TENON_F64, 2, &dots));
    STEP(tenon_vec_dots(stream, 2, (tenon_buffer[]){x, x}, x, TENON_ARG(dots)));
    STEP(tenon_vec_set_mode(device, TENON_VEC_REPRODUCIBLE));
    STEP(tenon_buffer_slice(x, 0, 1, &x));
    STEP(tenon_vec_sum(stream, dots, TENON_ARG(x)));
    STEP(tenon_download(stream, found, x, sizeof *found));
    assert_true(found[0] == 36);
    return TENON_OK;
}

/* A host patch goes through the pipeline and the task graphs. Gas at rest stays as it is. */
static tenon_status use_plugins(void)
{
    enum {
        PADDED_CELLS = 18 * 18
    };
    static double input[4 * PADDED_CELLS], output[4 * 16 * 16];
    const tenon_fv_method method = {.layout = TENON_FV_SOA, .realisation = TENON_FV_TASK_GRAPH};
    tenon_fv_host_patch patch = {
        {.size = {1, 1}, .time_step = 0.01}, input, output, sizeof input, sizeof output, 0};
    for (int cell = 0; cell < PADDED_CELLS; ++cell)
        input[cell] = input[3 * PADDED_CELLS + cell] = 2;
    output[0] = 0;
    tenon_fv fv;
    STEP(use_vec());
    STEP(tenon_fv_create(device, NULL, "euler_2d", &fv));
    const tenon_status status = tenon_fv_step_host(fv, method, &patch, 1);
    assert_true(status != TENON_OK || output[0] == 2);
    const tenon_status destroyed = tenon_fv_destroy(fv);
    return status != TENON_OK ? status : destroyed;
}

static tenon_status (*use)(void);

/* Loading is the same for every plugin, and takes hundreds of allocations, so only the core's tour
 * fails in it. */
static tenon_status tour(long which)
{
    scarcity_arm(use == use_core ? which : NEVER);
    STEP(tenon_device_open("cpu", &device));
    if (use != use_core) {
        assert_ok(tenon_module_require(device, "vec", &module));
        assert_ok(tenon_module_require(device, "fv", &module));
        scarcity_arm(which);
    }
    const tenon_status status = use();
    assert_ok(tenon_device_close(device));
    return status;
}

static long live_after_a_clean_tour;

static int count_what_stays(long unused)
{
    (void)unused;
    assert_ok(tour(NEVER));
    const long first = scarcity_live();
    assert_ok(tour(NEVER));
    assert_int_equal(scarcity_live(), first);
    assert_in_range(first, 1, 255);
    return (int)first;
}

static int fail_one(long which)
{
    const tenon_status status = tour(which);
    if (!scarcity_struck())
        return TOUR_WAS_SHORTER;
    /* TENON_STRUCT gives no status: the call that takes the type refuses it, with the cause, which
     * is kept as long as any type. */
    const bool lacks_type = use != use_core && status == TENON_ERROR_INVALID_ARGUMENT;
    if (status != TENON_OK)
        assert_fails(status, lacks_type ? status : TENON_ERROR_OUT_OF_MEMORY, "memory");
    assert_ok(tour(NEVER));
    assert_true(scarcity_live() <= live_after_a_clean_tour + lacks_type);
    return 0;
}

/* What stays is what lives as long as the process: mapped plugins, types and the handle table. */
static void fail_each_in(tenon_status (*work)(void))
{
    use = work;
    live_after_a_clean_tour = in_child(count_what_stays, 0, _exit);
    long which = 1;
    for (int status; (status = in_child(fail_one, which, _exit)) != TOUR_WAS_SHORTER; ++which)
        assert_int_equal(status, 0);
    assert_true(which > 30);
}

static void each_failure_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_in(use_core);
}

static void each_failure_in_vec_and_fv_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_in(use_plugins);
}

static tenon_status compile_and_find(void)
{
    tenon_kernel *seven = NULL;
    STEP(compile("#include \"k.h\"", OPTIONS(.headers = HEADERS({"k.h", ""}))));
    const tenon_status found = tenon_kernel_get(module, "seven", &seven);
    assert_ok(tenon_module_unload(module));
    return found;
}

/* To be quick, a script repeats the compiler's first answers, with few of their line markers. The
 * source can then do without kernel.h, whose many parts all take the same path. */
static int fail_each_in_compiling(long is_warm)
{
    use_compiler("case $* in --version) exit;; *' -E '*) kept=$0.i;; *) kept=$0.so;; esac\n"
                 "for word; do [ \"$last\" = -o ] && output=$word; last=$word; done\n"
                 "[ -f \"$kept\" ] && exec cp \"$kept\" \"$output\"\n"
                 "cc \"$@\" && cp \"$output\" \"$kept\" && sed -i '12,${/^# /d}' \"$0.i\"");
    assert_ok(tenon_device_open("cpu", &device));
    assert_ok(compile(PREFIX KERNEL("seven"), NULL));
    assert_ok(compile_and_find());
    for (long which = 1;; ++which) {
        if (!is_warm) {
            scarcity_arm(NEVER);
            assert_ok(tenon_cache_trim(0));
        }
        scarcity_arm(which);
        const tenon_status status = compile_and_find();
        assert_int_equal(scarcity_live(), 0);
        if (!scarcity_struck())
            return status == TENON_OK && which > 10 ? 0 : 1;
        if (status != TENON_OK)
            assert_fails(status, TENON_ERROR_OUT_OF_MEMORY, "memory");
    }
}

static void so_is_each_failure_in_compiling(void **state)
{
    (void)state;
    assert_int_equal(in_child(fail_each_in_compiling, false, _exit), 0);
    assert_int_equal(in_child(fail_each_in_compiling, true, _exit), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failure_is_an_error_and_leaks_nothing),
        cmocka_unit_test(each_failure_in_vec_and_fv_is_an_error_and_leaks_nothing),
        WITH_NEW_CACHE(so_is_each_failure_in_compiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
