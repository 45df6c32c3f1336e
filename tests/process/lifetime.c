/* Fork, exit, locales and folder names. The parent of these tests never opens a device. */
#include "process/child.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <string.h>

enum {
    ITEMS = 1 << 20
};

static tenon_device *device;
static tenon_stream *stream;
static tenon_kernel *visit;
static tenon_buffer visits;

static tenon_status work(void)
{
    const tenon_status status = TENON_LAUNCH(stream, visit, tenon_items(ITEMS), ITEMS, visits);
    return status == TENON_OK ? tenon_sync(stream) : status;
}

static int begin(long unused)
{
    (void)unused;
    device = support_open();
    stream = tenon_device_stream(device);
    visit = support_kernel(support_load(device, "probes"), "visit");
    assert_ok(tenon_alloc_filled(stream, "visits", TENON_I32, ITEMS, TENON_ARG(0), &visits));
    assert_ok(work());
    return 0;
}

static int call_after_fork(long unused)
{
    (void)unused;
    tenon_device *again = NULL;
    assert_fails(work(), TENON_ERROR_FORKED, "forked");
    assert_fails(tenon_free(stream, visits), TENON_ERROR_FORKED, "tenon_free");
    assert_fails(tenon_device_open(NULL, &again), TENON_ERROR_FORKED, "exec");
    assert_fails(tenon_device_close(device), TENON_ERROR_FORKED, "forked");
    return 0;
}

static int fork_then_go_on(long unused)
{
    begin(unused);
    assert_int_equal(in_child(call_after_fork, 0, _exit), 0);
    assert_ok(work());
    return tenon_device_close(device);
}

static void a_forked_child_gets_an_error_and_its_parent_goes_on(void **state)
{
    (void)state;
    assert_int_equal(in_child(fork_then_go_on, 0, exit), 0);
}

/* The driver may have shut down already. Either outcome is right; a crash or a hang is not. */
static void call_during_exit(void)
{
    if (work() != TENON_OK && tenon_last_error()[0] == '\0')
        _exit(3);
    (void)tenon_device_close(device);
    _exit(tenon_device_describe(device) ? 4 : 0);
}

static int exit_with_a_handler(long registered_first)
{
    if (registered_first)
        atexit(call_during_exit);
    begin(0);
    if (!registered_first)
        atexit(call_during_exit);
    return 5;
}

static void calls_during_exit_work_or_fail_promptly(void **state)
{
    (void)state;
    assert_int_equal(in_child(exit_with_a_handler, 0, exit), 0);
    assert_int_equal(in_child(exit_with_a_handler, 1, exit), 0);
}

static void a_program_may_exit_without_closing(void **state)
{
    (void)state;
    assert_int_equal(in_child(begin, 0, exit), 0);
}

static void *work_and_close(void *status)
{
    *(tenon_status *)status = work() | tenon_device_close(device);
    return NULL;
}

static int use_from_a_small_thread(long unused)
{
    pthread_t thread;
    pthread_attr_t small;
    tenon_status status = TENON_ERROR_IO;
    begin(unused);
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 << 10);
    assert_int_equal(pthread_create(&thread, &small, work_and_close, &status), 0);
    pthread_join(thread, NULL);
    return status;
}

static void a_new_thread_may_use_and_close_a_device(void **state)
{
    (void)state;
    assert_int_equal(in_child(use_from_a_small_thread, 0, exit), 0);
}

static int load_in_odd_surroundings(long unused)
{
    (void)unused;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/a b'\"$(x);%%s \xc3\xa9\xff", support_folder());
    assert_int_equal(symlink(support_path("lib/tenon-tests"), folder), 0);
    setenv("TENON_PLUGIN_PATH", folder, 1);
    /* In Turkish, I is not the capital of i, and a comma marks decimals. */
    setenv("LOCPATH", support_path("lib/locales"), 1);
    if (!setlocale(LC_ALL, "tr_TR.ISO-8859-9"))
        return SUPPORT_SKIPPED;
    char selector[64] = "";
    const char *backend = getenv("TENON_BACKEND");
    for (size_t i = 0; backend && backend[i] && i + 1 < sizeof selector; ++i)
        selector[i] = (char)(backend[i] >= 'a' ? backend[i] - 'a' + 'A' : backend[i]);

    tenon_module *module = NULL;
    assert_ok(tenon_device_open(backend ? selector : "AUTO", &device));
    assert_ok(tenon_module_load(device, "probes", &module));
    assert_ok(TENON_LAUNCH(tenon_device_stream(device), support_kernel(module, "nothing"),
                           tenon_items(1), 0));
    return tenon_device_close(device);
}

static void locale_and_folder_names_do_not_matter(void **state)
{
    (void)state;
    const int status = in_child(load_in_odd_surroundings, 0, exit);
    if (status == SUPPORT_SKIPPED)
        skip();
    assert_int_equal(status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forked_child_gets_an_error_and_its_parent_goes_on),
        cmocka_unit_test(calls_during_exit_work_or_fail_promptly),
        cmocka_unit_test(a_program_may_exit_without_closing),
        cmocka_unit_test(a_new_thread_may_use_and_close_a_device),
        cmocka_unit_test(locale_and_folder_names_do_not_matter),
    };
    if (in_child(begin, 0, exit) == SUPPORT_SKIPPED)
        return SUPPORT_SKIPPED;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
